import { Bone, Matrix4, Skeleton } from 'three'
import { childrenOf, type XObject } from '../../formats/x/objects.js'
import { quote } from '../../formats/x/tokens.js'
import { Influences } from '../influences.js'
import type { Frames, Placement } from './frames.js'
import type { Report } from './report.js'
import { toMatrix } from './transforms.js'

const MOST_BONES = 65_535

/** A mesh's bones, and the four of them that pull hardest on each vertex. */
export class Skin extends Influences {
  private readonly joints: { name: string; inverse: Matrix4; pull: number }[] = []
  /** Whether some vertex has no bone, and so follows the mesh's own frame through one more joint. */
  private anchored = false

  constructor(
    private readonly mesh: XObject<'Mesh'>,
    private readonly frames: Frames,
    report: Report,
  ) {
    const count = mesh.positions.length / 3
    super(count)
    const jointOf = new Map<Placement, number>()
    for (const given of new Set(childrenOf(mesh, 'SkinWeights'))) {
      const frame = frames.nearest(given.bone, frames.placements[0])
      if (!frame) {
        report.warn(`the bone ${quote(given.bone)} has no frame, so its weights are left out`, given)
        continue
      }
      if (!jointOf.has(frame)) {
        jointOf.set(frame, this.joints.length)
        this.joints.push({ name: given.bone, inverse: toMatrix(given.offset), pull: 0 })
      }
      if (this.joints.length > MOST_BONES) report.fail(`a mesh has more than ${MOST_BONES} bones`, given, 'Split it')
      const joint = jointOf.get(frame)!
      given.vertices.forEach((vertex, i) => {
        if (vertex >= count)
          report.fail(`a bone pulls number ${vertex} of ${count} vertices, which count from 0`, given)
        if (given.weights[i] <= 0) return
        this.joints[joint].pull += given.weights[i]
        this.add(vertex, joint, given.weights[i])
      })
    }
    for (let vertex = 0; vertex < count; vertex++)
      if (this.normalize(vertex, this.joints.length) === 0) this.anchored = true
  }

  /** The skeleton of one copy of the mesh, and whether it mirrors the vertices. */
  bind(placement: Placement): { skeleton: Skeleton; mirrors: boolean } {
    const { frames, joints } = this
    frames.spend(joints.length, this.mesh)
    const bones = joints.map(({ name }) => frames.nearest(name, placement)!.node as Bone)
    const inverses = joints.map(({ inverse }) => inverse)
    const handedness = joints.reduce(
      (sum, { inverse, pull }, i) => sum + pull * Math.sign(bones[i].matrixWorld.determinant() * inverse.determinant()),
      0,
    )
    if (this.anchored) {
      const anchor = frames.name(new Bone(), '', `${placement.node.name}_unweighted`)
      placement.node.add(anchor)
      bones.push(anchor)
      inverses.push(new Matrix4())
    }
    return {
      skeleton: new Skeleton(bones, inverses),
      mirrors: (handedness || placement.node.matrixWorld.determinant()) < 0,
    }
  }
}
