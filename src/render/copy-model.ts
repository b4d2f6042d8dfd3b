import {
  Object3D,
  Skeleton,
  type Bone,
  type Camera,
  type InstancedMesh,
  type Light,
  type Mesh,
  type SkinnedMesh,
} from 'three'
import { Part } from './part.js'

type AnyObject = Object3D &
  Partial<Pick<Mesh, 'isMesh'> & Pick<SkinnedMesh, 'isSkinnedMesh'>> &
  Partial<Pick<InstancedMesh, 'isInstancedMesh'> & Pick<Light, 'isLight'> & Pick<Camera, 'isCamera'>>

function copyNode(source: AnyObject): Object3D {
  // A native light would recompile every material each time the model came or went.
  if (source.isLight || source.isCamera) return new Object3D().copy(source, false)
  if (!source.isMesh || source.isSkinnedMesh || source.isInstancedMesh) return source.clone(false)
  const { geometry, material } = source as Mesh
  return new Part(geometry, material).copy(source, false)
}

/** A model's own nodes and skeletons over its shared geometry and materials. `free` disposes what is the copy's own. */
export function copyModel(model: Object3D): { root: Object3D; free: () => void } {
  const copies = new Map<AnyObject, Object3D>()
  model.traverse((source) => {
    const copy = copyNode(source)
    copies.set(source, copy)
    if (source.parent) copies.get(source.parent)?.add(copy)
  })
  const skeletons = new Map<Skeleton, Skeleton>()
  for (const [source, copy] of copies) {
    if (!source.isSkinnedMesh) continue
    const { skeleton, bindMatrix } = source as SkinnedMesh
    if (!skeletons.has(skeleton)) {
      const bones = skeleton.bones.map((bone) => (copies.get(bone) ?? bone) as Bone)
      skeletons.set(skeleton, new Skeleton(bones, skeleton.boneInverses))
    }
    ;(copy as SkinnedMesh).bind(skeletons.get(skeleton)!, bindMatrix)
  }
  const owned = [...skeletons.values(), ...[...copies.values()].filter((copy: AnyObject) => copy.isInstancedMesh)]
  return { root: copies.get(model)!, free: () => owned.forEach((each) => each.dispose()) }
}
