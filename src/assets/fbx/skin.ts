import { Matrix4 } from 'three'
import type { FbxObject } from '../../formats/fbx/object.js'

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
  const [indices, weights] = [new Uint16Array(pointCount * 4), new Float32Array(pointCount * 4)]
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
      const [start, end] = [point * 4, point * 4 + 4]
      let at = start
      while (at < end && weights[at] >= shares[i] && indices[at] !== joint) at++
      if (at === end || (indices[at] === joint && weights[at] > 0)) return
      weights.copyWithin(at + 1, at, end - 1)[at] = shares[i]
      indices.copyWithin(at + 1, at, end - 1)[at] = joint
    })
  }
  if (joints.length === 0) return undefined

  let [lost, own] = [0, -1]
  for (const point of new Set(used)) {
    const four = weights.subarray(point * 4, point * 4 + 4)
    const sum = four[0] + four[1] + four[2] + four[3]
    if (sum > 0) {
      lost = Math.max(lost, 1 - sum / totals[point])
      for (let i = 0; i < 4; i++) four[i] /= sum
    } else {
      if (own < 0) own = joints.push({ bone: undefined, bind: new Matrix4() }) - 1
      indices[point * 4] = own
      four[0] = 1
    }
  }
  return { joints, indices, weights, lost }
}
