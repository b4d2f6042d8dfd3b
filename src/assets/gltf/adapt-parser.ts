import { Mesh, type Object3D, type SkinnedMesh, type Texture } from 'three'
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import { hasBounds, type Gltf, type Primitive } from '../../formats/gltf/json.js'
import type { Accessors } from './accessors.js'
import { checkIndices } from './check-geometry.js'
import { createNamer } from './node-names.js'

/** Gives three the file's arrays, and checks the geometries that it makes of them. */
export function supplyAccessors(parser: GLTFParser, arrays: Accessors): void {
  const { accessors = [] } = parser.json as Gltf
  parser.loadAccessor = async (index) => arrays.get(index)

  // three complains on the console of positions with no bounds, so it is given some, which are then dropped.
  const unbounded = new Set(arrays.positions.filter((index) => !hasBounds(accessors[index])))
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
      parser.plugins = Object.fromEntries(Object.entries(plugins).filter(([name]) => used.has(name)))
    },
  })
}

/** three's own names collide: "a", "a" and "a_1" end as two of "a_1", and copies of a mesh repeat its parts' names. */
export function nameUniquely(parser: GLTFParser): void {
  const { nodes = [] } = parser.json as Gltf
  parser.createUniqueName = createNamer(parser.json as Gltf)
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
