import {
  AnimationClip,
  Bone,
  Group,
  InterpolateDiscrete,
  InterpolateLinear,
  Matrix4,
  Object3D,
  QuaternionKeyframeTrack,
  Skeleton,
  VectorKeyframeTrack,
  type Mesh,
  type SkinnedMesh,
} from 'three'
import type { Gltf, GltfNode } from '../../formats/gltf/json.js'
import type { Model } from '../model.js'
import type { Accessors } from './accessors.js'
import { BareMeshes } from './bare-meshes.js'
import { createNamer, type Namer } from './node-names.js'

const PROPERTIES: Readonly<Record<string, string>> = { translation: 'position', rotation: 'quaternion', scale: 'scale' }

/** Each node's name, or ''. They are given in the order of three's loader, which decides who keeps a name that is shared. */
function nameNodes({ nodes = [], skins = [], scenes }: Gltf, unique: Namer): Map<number, string> {
  const names = new Map<number, string>()
  const name = (index: number): void => {
    if (!names.has(index)) names.set(index, nodes[index].name ? unique(nodes[index].name) : '')
  }
  const visit = (index: number): void => {
    const { children, skin } = nodes[index]
    name(index)
    children?.forEach(visit)
    if (skin !== undefined) skins[skin].joints.forEach(name)
  }
  scenes![0].nodes!.forEach(visit)
  return names
}

function place(object: Object3D, { matrix, translation, rotation, scale }: GltfNode): void {
  if (matrix) return object.applyMatrix4(new Matrix4().fromArray(matrix))
  if (translation) object.position.fromArray(translation)
  if (rotation) object.quaternion.fromArray(rotation)
  if (scale) object.scale.fromArray(scale)
}

function createClips({ animations = [] }: Gltf, objects: Object3D[], arrays: Accessors): AnimationClip[] {
  return animations.map(({ name, channels, samplers }, i) => {
    const tracks = channels.map(({ sampler, target: { node, path } }) => {
      const { input, output, interpolation } = samplers[sampler]
      return new (path === 'rotation' ? QuaternionKeyframeTrack : VectorKeyframeTrack)(
        `${objects[node!].name}.${PROPERTIES[path]}`,
        arrays.get(input).array,
        arrays.get(output).array,
        interpolation === 'STEP' ? InterpolateDiscrete : InterpolateLinear,
      )
    })
    return new AnimationClip(name || `animation_${i}`, undefined, tracks)
  })
}

/**
 * Builds a file that `isBare` into just what three's loader would. With no image to decode, that loader's promises and
 * hooks are half of a small file's load.
 */
export function buildBare(json: Gltf, arrays: Accessors): Model {
  const { nodes = [], meshes = [], skins = [] } = json
  const { name: sceneName, nodes: roots } = json.scenes![0]
  const unique = createNamer(json)
  const scene = new Group()
  if (sceneName) scene.name = unique(sceneName)

  const maker = new BareMeshes(json, arrays)
  const joints = new Set<number>()
  for (const skin of skins) skin.joints.forEach((joint) => joints.add(joint))
  const objects: Object3D[] = []
  const parts: Mesh[][] = []
  const createMesh = (index: number, { mesh, skin }: GltfNode): Object3D => {
    const { name, primitives } = meshes[mesh!]
    const made = (parts[index] = primitives.map((primitive) => maker.create(primitive, skin !== undefined)))
    for (const part of made) part.name = unique(name || `mesh_${mesh}`)
    if (made.length === 1) return made[0]
    return made.reduce<Group>((group, part) => group.add(part), new Group())
  }
  nameNodes(json, unique).forEach((name, index) => {
    const node = nodes[index]
    const mesh = node.mesh === undefined ? undefined : createMesh(index, node)
    const object = (objects[index] = joints.has(index) ? new Bone() : (mesh ?? new Object3D()))
    if (mesh && mesh !== object) object.add(mesh)
    object.name = name || object.name || unique('')
    if (name) object.userData.name = node.name
    place(object, node)
  })

  const skeletons: Skeleton[] = []
  const createSkeleton = ({ joints: bones, inverseBindMatrices }: (typeof skins)[number]): Skeleton => {
    const inverses = inverseBindMatrices === undefined ? undefined : arrays.get(inverseBindMatrices).array
    return new Skeleton(
      bones.map((bone) => objects[bone] as Bone),
      bones.map((_, i) => (inverses ? new Matrix4().fromArray(inverses, i * 16) : new Matrix4())),
    )
  }
  nodes.forEach(({ children, skin }, index) => {
    children?.forEach((child) => objects[index].add(objects[child]))
    if (skin === undefined) return
    skeletons[skin] ??= createSkeleton(skins[skin])
    for (const part of parts[index]) (part as SkinnedMesh).bind(skeletons[skin], new Matrix4())
  })
  for (const root of roots!) scene.add(objects[root])
  scene.updateMatrixWorld()
  return { scene, clips: createClips(json, objects, arrays) }
}
