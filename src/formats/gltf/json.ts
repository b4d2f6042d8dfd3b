/** The parts of glTF 2.0 that are looked at here. three's loader reads the rest. */
export interface Gltf {
  asset: { version: string }
  extensionsUsed?: string[]
  extensionsRequired?: string[]
  scene?: number
  scenes?: (Part & { nodes?: number[] })[]
  nodes?: GltfNode[]
  meshes?: Mesh[]
  cameras?: object[]
  skins?: { joints: number[]; inverseBindMatrices?: number }[]
  animations?: Animation[]
  materials?: Material[]
  textures?: { source?: number; extensions?: Record<string, { source?: number } | undefined> }[]
  images?: { name?: string; uri?: string; bufferView?: number }[]
  accessors?: Accessor[]
  bufferViews?: BufferView[]
  buffers?: { uri?: string; byteLength: number }[]
}

/** What anything in a file may have. */
export interface Part {
  name?: string
  extensions?: object
  extras?: unknown
}

export interface GltfNode extends Part {
  matrix?: number[]
  translation?: number[]
  rotation?: number[]
  scale?: number[]
  children?: number[]
  mesh?: number
  camera?: number
  skin?: number
  weights?: number[]
  extensions?: { EXT_mesh_gpu_instancing?: { attributes: Record<string, number> }; KHR_lights_punctual?: object }
}

export interface Mesh extends Part {
  primitives: Primitive[]
}

export interface Primitive extends Part {
  material?: number
  attributes: Record<string, number>
  indices?: number
  mode?: number
  targets?: Record<string, number>[]
  extensions?: { KHR_draco_mesh_compression?: { bufferView: number; attributes: Record<string, number> } }
}

export interface Animation extends Part {
  channels: { sampler: number; target: { node?: number; path: string } }[]
  samplers: { input: number; output: number; interpolation?: string }[]
}

export interface Material extends Part {
  pbrMetallicRoughness?: {
    baseColorFactor?: number[]
    baseColorTexture?: object
    metallicFactor?: number
    roughnessFactor?: number
  }
  emissiveFactor?: number[]
  doubleSided?: boolean
  alphaMode?: string
  alphaCutoff?: number
  extensions?: {
    KHR_materials_pbrSpecularGlossiness?: {
      diffuseFactor?: number[]
      diffuseTexture?: object
      glossinessFactor?: number
    }
  }
}

interface Slice {
  bufferView: number
  byteOffset?: number
}

export interface Accessor extends Partial<Slice> {
  componentType: keyof typeof COMPONENTS
  type: keyof typeof WIDTHS
  count: number
  normalized?: boolean
  min?: number[]
  max?: number[]
  sparse?: { count: number; indices: Slice & { componentType: keyof typeof COMPONENTS }; values: Slice }
}

export interface Span {
  buffer: number
  byteOffset?: number
  byteLength: number
}

export interface Meshopt extends Span {
  byteStride: number
  count: number
  mode: 'ATTRIBUTES' | 'TRIANGLES' | 'INDICES'
  filter?: 'NONE' | 'OCTAHEDRAL' | 'QUATERNION' | 'EXPONENTIAL' | 'COLOR'
}

export interface BufferView extends Span {
  byteStride?: number
  extensions?: { EXT_meshopt_compression?: Meshopt; KHR_meshopt_compression?: Meshopt }
}

export const COMPONENTS = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
}
export const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 }
export const LARGEST_STRIDE = 256

export const itemBytes = ({ componentType, type }: Accessor): number =>
  COMPONENTS[componentType].BYTES_PER_ELEMENT * WIDTHS[type]

const isPoint = (value?: number[]): boolean =>
  Array.isArray(value) && value.length === 3 && value.every(Number.isFinite)

export const hasBounds = ({ min, max }: Accessor): boolean => isPoint(min) && isPoint(max)

export const meshoptOf = ({ extensions }: BufferView): Meshopt | undefined =>
  extensions?.KHR_meshopt_compression ?? extensions?.EXT_meshopt_compression

/** Each primitive, with its place in the file. */
export const primitivesOf = ({ meshes = [] }: Gltf): [Primitive, string][] =>
  meshes.flatMap(({ primitives }, m) =>
    primitives.map((primitive, p): [Primitive, string] => [primitive, `meshes[${m}].primitives[${p}]`]),
  )

/** Refuses a file for a fault, which begins with its place. */
export function damaged(fault: string): never {
  throw new Error(`${fault}. Copy or export it again`)
}
