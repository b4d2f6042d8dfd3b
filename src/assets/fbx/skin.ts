import { Matrix4 } from 'three'
import type { FbxObject } from '../../formats/fbx/object.js'
import { Influences } from '../influences.js'

export interface Joint {
  /** Undefined stands for the mesh's own node, which carries the vertices that no bone does. */
  readonly bone: FbxObject | undefined
  /** From the mesh's node to the bone when they were bound, in the file's coordinates. */
  readonly bind: Matrix4
}

export interface Skin {
  readonly joints: Joint[]
  /** Four of each for every vertex of the file, the heaviest first. */
  readonly indices: Uint16Array
  readonly weights: Float32Array
  /** The largest share of a vertex's weight that was on a fifth or later bone. */
  readonly lost: number
}

const MOST_JOINTS = 65_535

function bindOf(cluster: FbxObject): Matrix4 {
  const [own, link] = [cluster.array('Transform'), cluster.array('TransformLink')]
  // The SDK shows `Transform` as the mesh's place in the world, but stores it relative to the bone.
  if (own.length === 16) return new Matrix4().fromArray(own)
  if (link.length === 16) return new Matrix4().fromArray(link).invert()
  throw cluster.damaged('has no bind matrix')
}

/** The skin of a mesh, of which the polygons use the vertices in `used`. */
export function skinOf(geometry: FbxObject, pointCount: number, used: Int32Array): Skin | undefined {
  const clusters = geometry.parts('Deformer', 'Skin')[0]?.parts('Deformer', 'Cluster') ?? []
  if (clusters.length === 0) return undefined
  if (clusters.length > MOST_JOINTS) throw geometry.tooLarge(`has more than ${MOST_JOINTS} bones. Split the mesh`)
  const joints: Joint[] = []
  const influences = new Influences(pointCount)
  const totals = new Float64Array(pointCount)
  for (const cluster of clusters) {
    const [bone] = cluster.parts('Model')
    const [points, shares] = [cluster.array('Indexes'), cluster.array('Weights')]
    if (points.length !== shares.length)
      throw cluster.damaged(`has ${shares.length} weights for ${points.length} vertices`)
    if (!bone) continue
    let joint = joints.findIndex((each) => each.bone === bone)
    if (joint < 0) joint = joints.push({ bone, bind: bindOf(cluster) }) - 1
    points.forEach((point, i) => {
      if (!Number.isInteger(point) || point < 0 || point >= pointCount || shares[i] < 1e-9) return
      totals[point] += shares[i]
      influences.add(point, joint, shares[i])
    })
  }
  if (joints.length === 0) return undefined

  let [lost, anchored] = [0, false]
  for (const point of new Set(used)) {
    const kept = influences.normalize(point, joints.length)
    if (kept > 0) lost = Math.max(lost, 1 - kept / totals[point])
    else anchored = true
  }
  if (anchored) joints.push({ bone: undefined, bind: new Matrix4() })
  return { joints, indices: influences.indices, weights: influences.weights, lost }
}
