import {
  Object3D,
  Sphere,
  type Bone,
  type Camera,
  type InstancedMesh,
  type Light,
  type Mesh,
  type Skeleton,
  type SkinnedMesh,
} from 'three'
import type { Engine } from '../kernel/engine.js'
import { BoneSheet, teachSheet } from './bone-sheet.js'
import { Flesh } from './flesh.js'
import { Part } from './part.js'
import { PartSkeleton } from './part-skeleton.js'
import { SkinnedPart } from './skinned-part.js'
import { WorldDraw } from './world-draw.js'

export interface ModelCopy {
  readonly root: Object3D
  /** Its nodes, parents first, and what each is a copy of. */
  readonly nodes: Object3D[]
  readonly sources: Object3D[]
  /** Disposes what is the copy's own. */
  readonly free: () => void
}

type AnyObject = Object3D &
  Partial<Pick<Mesh, 'isMesh'> & Pick<SkinnedMesh, 'isSkinnedMesh'>> &
  Partial<Pick<InstancedMesh, 'isInstancedMesh'> & Pick<Light, 'isLight'> & Pick<Camera, 'isCamera'>>

function copyNode(source: AnyObject): Object3D {
  // A native light would recompile every material each time the model came or went.
  if (source.isLight || source.isCamera) return new Object3D().copy(source, false)
  if (!source.isMesh || source.isInstancedMesh) return source.clone(false)
  const { geometry, material } = source as Mesh
  return new (source.isSkinnedMesh ? SkinnedPart : Part)(geometry, material).copy(source, false)
}

/** A model's own nodes and skeletons over its shared geometry and materials. */
export function copyModel(model: Object3D, engine: Engine): ModelCopy {
  const copies = new Map<AnyObject, Object3D>()
  model.traverse((source) => {
    const copy = copyNode(source)
    copies.set(source, copy)
    if (source.parent) copies.get(source.parent)?.add(copy)
  })
  const sheet = engine.system(BoneSheet)
  const skeletons = new Map<Skeleton, Skeleton>()
  for (const [source, copy] of copies) {
    if (!source.isSkinnedMesh) continue
    const { skeleton, bindMatrix } = source as SkinnedMesh
    if (!skeletons.has(skeleton)) {
      const bones = skeleton.bones.map((bone) => (copies.get(bone) ?? bone) as Bone)
      skeletons.set(
        skeleton,
        Object.assign(new PartSkeleton(bones, skeleton.boneInverses), { renderer: engine.renderer, sheet }),
      )
      sheet.join()
    }
    const skin = copy as SkinnedPart
    skin.bind(skeletons.get(skeleton)!, bindMatrix)
    skin.flesh = engine.system(Flesh).of(source as Mesh)
    if (engine.system(Flesh).isWhole(source as Mesh)) {
      skin.worldDraw = new WorldDraw(skin)
      for (const material of [skin.material].flat()) teachSheet(material)
    }
    // three sorts by this sphere, and would pose every vertex of every copy to find it.
    if (!skin.geometry.boundingSphere) skin.geometry.computeBoundingSphere()
    skin.boundingSphere = new Sphere().copy(skin.geometry.boundingSphere!)
  }
  const allocations = [...skeletons.values()].map((each) =>
    engine.heaps.open('scene').allocate('texture', 'bone matrices', each.bones.length * 64, () => {
      each.dispose()
      sheet.leave()
    }),
  )
  const free = (): void => {
    for (const allocation of allocations) allocation.free()
    for (const copy of copies.values() as Iterable<AnyObject>) if (copy.isInstancedMesh) copy.dispose()
  }
  return { root: copies.get(model)!, nodes: [...copies.values()], sources: [...copies.keys()], free }
}
