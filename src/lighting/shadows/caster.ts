import {
  Box3,
  Matrix4,
  Vector3,
  type BufferAttribute,
  type InstancedMesh,
  type Material,
  type Mesh,
  type MeshStandardMaterial,
  type Texture,
} from 'three'
import type { MaybeLazy } from '../../contracts/animation.js'
import { transformBox } from '../../math/transform-box.js'
import { Cell } from '../../render/cell.js'
import type { SkinnedPart } from '../../render/skinned-part.js'

/** A material that moves its vertices gives a depth material that moves them alike, and says if they move with time. */
export type CastingMaterial = Material & { shadowMaterial?: Material; animatesVertices?: boolean }

type AnyMesh = Mesh &
  MaybeLazy &
  Partial<Pick<InstancedMesh, 'instanceMatrix' | 'boundingBox'> & Pick<SkinnedPart, 'skeleton' | 'flesh' | 'enclose'>>

/** Skin may reach this share of its mesh's size past its bones. */
const FLESH = 0.2
const point = new Vector3()

function digestOf(texture: Texture | null | undefined): number {
  if (!texture) return 0
  const { version, offset, repeat, rotation } = texture
  return version + offset.x * 1.1 + offset.y * 2.3 + repeat.x * 3.7 + repeat.y * 4.9 + rotation * 5.3
}

/** A mesh or a batch's cell that casts shadows, and what it looked like when it was last seen. */
export class Caster {
  /** In world space. */
  readonly bounds = new Box3()
  /** The scan that last found it. */
  seen = 0
  /** Whether it is drawn differently now, and not just elsewhere or in another pose. */
  restyled = true
  private readonly world = new Matrix4()
  /** Sums of whatever decides its shape and its look, and the sums as they were. */
  private readonly digests = [NaN, NaN, NaN, NaN]

  constructor(readonly mesh: AnyMesh) {}

  /** Returns whether its shadow has changed since the last call. Moves of a cell's copies are reported elsewhere. */
  changed({ frameTime }: { frameTime: number }): boolean {
    const { mesh, digests } = this
    const { geometry, material, morphTargetInfluences: morphs, skeleton, lazyPose } = mesh
    const world = lazyPose?.space ?? mesh.matrixWorld
    const position = geometry.attributes.position as BufferAttribute & { data?: BufferAttribute }
    digests[0] =
      ((position.data ?? position).version + (geometry.index?.version ?? 0)) * 1e-3 + geometry.drawRange.start
    digests[0] +=
      Math.min(geometry.drawRange.count, 1e9) +
      (mesh instanceof Cell ? 0 : mesh.count + (mesh.instanceMatrix?.version ?? 0) * 1e-2)
    digests[1] = geometry.id
    if (Array.isArray(material)) for (let i = 0; i < material.length; i++) this.digest(material[i], frameTime)
    else this.digest(material, frameTime)
    // It is posed only if a light turns out to see it.
    if (lazyPose) digests[0] += lazyPose.stamp
    for (let i = 0; !lazyPose && morphs && i < morphs.length; i++) digests[0] += morphs[i] * (i + 1)
    for (let i = 0; !lazyPose && skeleton && i < skeleton.bones.length; i++) {
      const { elements } = skeleton.bones[i].matrixWorld
      for (let k = 0; k < 15; k++) digests[0] += elements[k] * (i + k + 1)
    }
    this.restyled ||= digests[1] !== digests[3]
    if (digests[0] === digests[2] && digests[1] === digests[3] && world.equals(this.world)) return false
    digests[2] = digests[0]
    digests[3] = digests[1]
    this.world.copy(world)
    return true
  }

  measure(): void {
    const { mesh, bounds } = this
    const { geometry, skeleton, lazyPose } = mesh
    if (lazyPose) return void transformBox(lazyPose.reach, lazyPose.space, bounds)
    if (mesh.flesh) return void mesh.enclose!(bounds)
    if (mesh instanceof Cell) return void transformBox(mesh.bounds, mesh.matrixWorld, bounds)
    if (!geometry.boundingBox) geometry.computeBoundingBox()
    if (mesh.instanceMatrix) (mesh as InstancedMesh).computeBoundingBox()
    transformBox((mesh.instanceMatrix && mesh.boundingBox) || geometry.boundingBox!, mesh.matrixWorld, bounds)
    if (!skeleton) return
    const flesh = bounds.getSize(point).length() * FLESH
    for (let i = 0; i < skeleton.bones.length; i++)
      bounds.expandByPoint(point.setFromMatrixPosition(skeleton.bones[i].matrixWorld))
    bounds.expandByScalar(flesh)
  }

  private digest(
    material: CastingMaterial &
      Partial<
        Pick<MeshStandardMaterial, 'map' | 'alphaMap' | 'displacementMap' | 'displacementScale' | 'displacementBias'>
      >,
    time: number,
  ): void {
    const { digests } = this
    // three's `version` is no use here: it rises every frame on a two-sided transparent material.
    digests[1] +=
      (material as Material & { id: number }).id * 7 +
      material.side * 0.1 +
      (material.shadowSide ?? -1) * 0.013 +
      material.blending * 0.0017 +
      material.alphaTest +
      (material.visible ? 0.37 : 0)
    if (material.alphaTest > 0) {
      digests[1] += (material.map?.id ?? 0) * 3 + (material.alphaMap?.id ?? 0) * 5
      digests[0] += digestOf(material.map) + digestOf(material.alphaMap) * 1.7
    }
    if (material.displacementMap) {
      digests[1] +=
        material.displacementMap.id * 11 + material.displacementScale! * 1.3 + material.displacementBias! * 1.9
      digests[0] += digestOf(material.displacementMap)
    }
    if (material.animatesVertices) digests[0] += time
  }
}
