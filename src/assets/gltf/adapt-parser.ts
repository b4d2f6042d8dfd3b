import { Mesh, PropertyBinding, type Object3D, type SkinnedMesh, type Texture } from 'three'
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import { primitivesOf, type Gltf, type Primitive } from '../../formats/gltf/json.js'
import type { Pace } from '../pace.js'
import { checkFinite, checkIndices } from './check-geometry.js'

/** Gives three the views that were read and unpacked, and checks the numbers that it finds in them. */
export function supplyViews(parser: GLTFParser, views: Uint8Array[]): void {
  const json = parser.json as Gltf
  const { accessors = [], bufferViews = [], animations = [], skins = [] } = json
  parser.loadBufferView = (index) => {
    // three reads whole strides, and a view may end with its last item.
    const padded = new Uint8Array(views[index].length + Math.min(bufferViews[index].byteStride ?? 0, 256))
    padded.set(views[index])
    return Promise.resolve(padded.buffer)
  }

  const positions = primitivesOf(json).flatMap(([{ attributes, targets = [] }]) =>
    [attributes, ...targets].flatMap(({ POSITION }) => POSITION ?? []),
  )
  const keys = animations.flatMap(({ samplers }) => samplers.flatMap(({ input, output }) => [input, output]))
  const finite = new Set([...positions, ...keys, ...skins.map((skin) => skin.inverseBindMatrices)])
  const loadAccessor = parser.loadAccessor.bind(parser)
  parser.loadAccessor = async (index) => {
    const attribute = await loadAccessor(index)
    if (finite.has(index)) checkFinite(attribute, index)
    return attribute
  }

  // three complains on the console of positions with no bounds, so it is given some, which are then dropped.
  const isPoint = (value?: number[]): boolean =>
    Array.isArray(value) && value.length === 3 && value.every(Number.isFinite)
  const unbounded = new Set(
    positions.filter((index) => !isPoint(accessors[index].min) || !isPoint(accessors[index].max)),
  )
  for (const index of unbounded) accessors[index].min = accessors[index].max = [0, 0, 0]
  const loadGeometries = parser.loadGeometries.bind(parser)
  parser.loadGeometries = async (primitives) => {
    const geometries = await loadGeometries(primitives)
    geometries.forEach((geometry, i) => {
      const primitive = primitives[i] as Primitive
      checkIndices(geometry, primitive)
      if ([primitive.attributes, ...(primitive.targets ?? [])].some(({ POSITION }) => unbounded.has(POSITION))) {
        geometry.boundingBox = geometry.boundingSphere = null
      }
    })
    return geometries
  }
}

/** Copies and checks the arrays one at a time. three keeps each, and would otherwise do them all in one go. */
export async function loadAhead(parser: GLTFParser, pace: Pace): Promise<void> {
  const { accessors = [] } = parser.json as Gltf
  // A bad one fails again when something uses it.
  for (let i = 0; i < accessors.length; i++) await pace(() => parser.getDependency('accessor', i)).catch(() => {})
  await pace(() => {}, true)
}

/** Takes images from `load`, which has warned of any that it gives as null. */
export function supplyImages(parser: GLTFParser, load: (index: number) => Promise<Texture | null>): void {
  const { textures = [] } = parser.json as Gltf
  const loadTexture = parser.loadTexture.bind(parser)
  // three leaves out a texture that is null, which its types do not say.
  parser.loadTexture = (index) => (textures[index].source === undefined ? Promise.resolve(null!) : loadTexture(index))
  parser.loadImageSource = async (index) => (await load(index)) ?? Promise.reject(new Error('left out'))
}

/** three asks each of its two dozen plugins about every accessor, node and mesh, which is a tenth of a small file's load. */
export function dropIdlePlugins(parser: GLTFParser): void {
  const { nodes = [], materials = [] } = parser.json as Gltf
  const used = new Set(
    [...nodes, ...materials].flatMap((part) => Object.keys((part as { extensions?: object }).extensions ?? {})),
  )
  Object.assign(parser, {
    setPlugins(plugins: GLTFParser['plugins']): void {
      parser.plugins = Object.fromEntries(
        Object.entries(plugins).filter(([name]) => used.has(name) || name === 'footlight'),
      )
    },
  })
}

/** three's own names collide: "a", "a" and "a_1" end as two of "a_1", and copies of a mesh repeat its parts' names. */
export function nameUniquely(parser: GLTFParser): void {
  const { nodes = [] } = parser.json as Gltf
  const clean = (name = ''): string => PropertyBinding.sanitizeNodeName(name)
  const written = new Set(nodes.map(({ name }) => clean(name)))
  const uses = new Map<string, number>()
  parser.createUniqueName = (original) => {
    const stem = clean(original) || 'node'
    let name = stem
    while (uses.has(name) || (name !== stem && written.has(name))) {
      uses.set(stem, uses.get(stem)! + 1)
      name = `${stem}_${uses.get(stem)}`
    }
    uses.set(name, 0)
    return name
  }
  const given = new Set<string>()
  const createNodeMesh = parser.createNodeMesh.bind(parser)
  const rename = (part: Object3D): void => {
    if (part.name === '' || given.has(part.name)) part.name = parser.createUniqueName(part.name)
    given.add(part.name)
  }
  parser.createNodeMesh = (index) =>
    createNodeMesh(index)?.then((made) => {
      const mesh = nodes[index].skin === undefined ? withoutSkin(made) : made
      for (const part of nodes[index].name ? mesh.children : [mesh, ...mesh.children]) rename(part)
      return mesh
    })
}

/** three skins a mesh for every node if it does for one, and a node with no skin then has no skeleton to draw with. */
function withoutSkin<Made extends Object3D>(made: Made): Made | Mesh {
  if ((made as Object3D as SkinnedMesh).isSkinnedMesh) return new Mesh().copy(made as Object3D as Mesh)
  const parts = made.children.map(withoutSkin)
  return parts.length > 0 ? made.clear().add(...parts) : made
}
