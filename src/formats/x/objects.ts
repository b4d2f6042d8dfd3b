import type { Steps } from '../steps.js'
import type { Tokens } from './tokens.js'

/** Polygons: face `i` has the corners from `starts[i]` up to `starts[i + 1]`. */
export interface Faces {
  readonly starts: Uint32Array
  readonly corners: Uint32Array
}

export type Channel = 'rotation' | 'scale' | 'position' | 'matrix'

/** By the key type in the file. The documentation gives matrices as 3, and exporters write 4. */
const CHANNELS: readonly Channel[] = ['rotation', 'scale', 'position', 'matrix', 'matrix']
export const KEY_SIZES: Readonly<Record<Channel, number>> = { rotation: 4, scale: 3, position: 3, matrix: 16 }

/** Normals mostly repeat their mesh's faces, so the arrays of faces that these may be `like` are shared until they differ. */
function* readFaces(tokens: Tokens, limit: number, things: string, like?: Faces): Steps<Faces> {
  const count = tokens.count('faces')
  const shared = like?.starts.length === count + 1 ? like : undefined
  let starts = shared?.starts ?? new Uint32Array(count + 1)
  let corners = shared?.corners ?? new Uint32Array(Math.min(count * 3, Math.floor(tokens.room())))
  yield* tokens.inRuns(count, (from, to) => {
    for (let face = from, length = starts[from]; face < to; face++) {
      const end = length + tokens.count('corners')
      if (end > corners.length) {
        const larger = new Uint32Array(Math.max(end, corners.length * 2))
        larger.set(corners)
        corners = larger
      }
      while (length < end) {
        const index = tokens.dword()
        if (index >= limit) tokens.fail(`a face uses number ${index} of ${limit} ${things}, which count from 0`)
        if (corners === shared?.corners && corners[length] !== index) corners = corners.slice()
        corners[length++] = index
      }
      if (starts === shared?.starts && starts[face + 1] !== length) starts = starts.slice()
      starts[face + 1] = length
    }
  })
  return { starts, corners: corners.subarray(0, starts[count]) }
}

function* readKeys(tokens: Tokens): Steps<{ channel: Channel; ticks: Float64Array; values: Float32Array }> {
  const keyType = tokens.dword()
  const channel = CHANNELS[keyType] ?? tokens.fail(`there is no key type ${keyType}`)
  const size = KEY_SIZES[channel]
  const ticks = new Float64Array(tokens.count('keys', size + 2))
  const values = new Float32Array(ticks.length * size)
  for (let key = 0; key < ticks.length; key++) {
    const tick = tokens.float()
    // A key before the timeline's start wraps around, as the field has no sign.
    ticks[key] = tick >= 2 ** 31 ? tick | 0 : tick
    const given = tokens.count('values')
    if (given !== size) tokens.fail(`a ${channel} key has ${given} values, not ${size}`)
    for (let i = 0; i < size; i++) values[key * size + i] = tokens.float()
    if (tokens.tired()) yield
  }
  return { channel, ticks, values }
}

function* readColors(tokens: Tokens): Steps<{ vertices: Uint32Array; colors: Float32Array }> {
  const vertices = new Uint32Array(tokens.count('colours', 5))
  const colors = new Float32Array(vertices.length * 4)
  for (let i = 0; i < vertices.length; i++) {
    vertices[i] = tokens.dword()
    for (let part = 0; part < 4; part++) colors[i * 4 + part] = tokens.float()
    if (tokens.tired()) yield
  }
  return { vertices, colors }
}

const nothing = (): object => ({})
const fileName = (tokens: Tokens): { path: string } => ({ path: tokens.peek() === 'close' ? '' : tokens.string() })

/** Reads the members of each standard template that bears on a model: in steps, where they hold lists. */
const MEMBERS = {
  Frame: nothing,
  *FrameTransformMatrix(tokens: Tokens) {
    return { matrix: yield* tokens.floats(16) }
  },
  *Mesh(tokens: Tokens) {
    const count = tokens.count('vertices', 3)
    return { positions: yield* tokens.floats(count * 3), faces: yield* readFaces(tokens, count, 'vertices') }
  },
  *MeshNormals(tokens: Tokens, meshFaces?: Faces) {
    const count = tokens.count('normals', 3)
    const normals = yield* tokens.floats(count * 3)
    return {
      normals,
      faces: tokens.peek() === 'close' ? undefined : yield* readFaces(tokens, count, 'normals', meshFaces),
    }
  },
  *MeshTextureCoords(tokens: Tokens) {
    return { uvs: yield* tokens.floats(tokens.count('texture coordinates', 2) * 2) }
  },
  MeshVertexColors: readColors,
  *DeclData(tokens: Tokens) {
    const elements = yield* tokens.dwords(tokens.count('vertex elements', 4) * 4)
    return { elements, data: yield* tokens.dwords(tokens.count('words')) }
  },
  *FVFData(tokens: Tokens) {
    return { format: tokens.dword(), data: yield* tokens.dwords(tokens.count('words')) }
  },
  *MeshMaterialList(tokens: Tokens) {
    // The materials are this object's children, so their count adds nothing.
    tokens.count('materials', 0)
    return { faceMaterials: yield* tokens.dwords(tokens.count('face materials')) }
  },
  *Material(tokens: Tokens) {
    const color = yield* tokens.floats(4)
    return { color, power: tokens.float(), specular: yield* tokens.floats(3), emissive: yield* tokens.floats(3) }
  },
  TextureFilename: fileName,
  NormalmapFilename: fileName,
  EffectInstance: fileName,
  EffectParamString: (tokens: Tokens) => ({ parameter: tokens.string(), value: tokens.string() }),
  *SkinWeights(tokens: Tokens) {
    const bone = tokens.string()
    const count = tokens.count('weights', 2)
    const vertices = yield* tokens.dwords(count)
    return { bone, vertices, weights: yield* tokens.floats(count), offset: yield* tokens.floats(16) }
  },
  AnimTicksPerSecond: (tokens: Tokens) => ({ rate: tokens.float() }),
  AnimationSet: nothing,
  Animation: nothing,
  AnimationKey: readKeys,
}

export type XType = keyof typeof MEMBERS

/** What every object has, and a reference too. */
export interface Labelled {
  readonly name: string
  readonly guid: string
  /** Its place in the file, for messages. */
  readonly at: number
}

export interface Reference extends Labelled {
  readonly type: 'Reference'
}

interface Container extends Labelled {
  /** A reference is left here only where it names nothing. */
  readonly children: (XObject | Reference)[]
}

type Finished<T> = T extends Steps<infer Result> ? Result : T

/** A data object, with its numbers as the file has them: left-handed. */
export type XObject<T extends XType = XType> = {
  [K in T]: { readonly type: K } & Container & Finished<ReturnType<(typeof MEMBERS)[K]>>
}[T]

const TYPES: ReadonlyMap<string, XType> = new Map(
  (Object.keys(MEMBERS) as XType[]).map((type) => [type.toLowerCase(), type]),
)

/** The standard template of this name, in any case. */
export const typeNamed = (name: string): XType | undefined => TYPES.get(name.toLowerCase())

export function* readMembers(type: XType, label: Labelled, tokens: Tokens, parent?: XObject): Steps<XObject> {
  const members = MEMBERS[type](tokens, parent?.type === 'Mesh' ? parent.faces : undefined)
  return { type, ...label, children: [], ...('next' in members ? yield* members as Steps<object> : members) } as XObject
}

export function childrenOf<T extends XType>(parent: Pick<Container, 'children'>, type: T): XObject<T>[] {
  return parent.children.filter((child) => child.type === type) as XObject<T>[]
}
