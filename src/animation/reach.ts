import { Box3, Matrix4, Vector3, type Mesh, type Object3D, type SkinnedMesh } from 'three'
import { FLESH } from '../render/flesh.js'
import type { Mixer } from './mixer.js'

/** Splines are measured at samples, and matrices are rounded. A share of the size. */
const MARGIN = 0.01

/** A rotation or a scale whose numbers change by less than this is covered by the margin. */
const STILL = 1e-4

/** How far clips move one node. */
interface Range {
  readonly places: Box3
  /** Its greatest scale along any axis. */
  scale: number
  /** Whether it turns or stretches. */
  turns: boolean
  /** The greatest weight of any of its morph targets. */
  morph: number
}

/** Where a node can be. Its origin is within `radius` of the position of `matrix`, whose axes count only if it is `steady`. */
interface Whereabouts {
  readonly matrix: Matrix4
  readonly radius: number
  readonly steady: boolean
  readonly scale: number
}

const point = new Vector3()
const box = new Box3()

const largest = (values: Iterable<number>): number =>
  [...values].reduce((most, value) => Math.max(most, Math.abs(value)), 0)

function rangesOf(nodes: readonly Object3D[], mixer: Mixer): Map<Object3D, Range> {
  const ranges = new Map<Object3D, Range>()
  for (const node of nodes) {
    if (node.matrixAutoUpdate) node.updateMatrix()
    const places = new Box3().expandByPoint(point.setFromMatrixPosition(node.matrix))
    const morph = largest((node as Partial<Mesh>).morphTargetInfluences ?? [])
    ranges.set(node, { places, scale: node.matrix.getMaxScaleOnAxis(), turns: false, morph })
  }
  for (const { channel, slot } of mixer.links.flat()) {
    const range = ranges.get(slot.node)!
    const { property, min, max } = channel
    if (property === 'morphTargetInfluences')
      range.morph = Math.max(range.morph, largest(min), largest(max), slot.rest[0])
    else if (property === 'position') {
      for (const place of [min, max, slot.rest]) range.places.expandByPoint(point.fromArray(place))
    } else range.turns ||= slot.rest.some((rest, i) => Math.max(max[i] - rest, rest - min[i]) > STILL)
    if (property === 'scale') range.scale = Math.max(range.scale, largest(min), largest(max), largest(slot.rest))
  }
  return ranges
}

function follow(parent: Whereabouts, node: Object3D, { places, scale, turns }: Range): Whereabouts {
  const matrix = parent.matrix.clone()
  let slack = places.getSize(point).length() / 2
  places.getCenter(point)
  if (parent.steady) matrix.multiply(node.matrix.clone().setPosition(point))
  else slack += point.length()
  if (node.pivot) slack += 2 * node.pivot.length() * (1 + scale)
  return {
    matrix,
    radius: parent.radius + slack * parent.scale,
    steady: parent.steady && !turns,
    scale: parent.scale * scale,
  }
}

/**
 * Writes a box round every pose that a mixer's clips can give a model, in any blend. Each turning joint is taken to turn all
 * the way, since a blend of two poses can reach where neither does. `nodes` has parents first.
 */
export function measureReach(
  nodes: readonly Object3D[],
  mixer: Mixer,
  fleshOf: (index: number) => Float64Array,
  target: Box3,
): void {
  const ranges = rangesOf(nodes, mixer)
  const top: Whereabouts = { matrix: new Matrix4(), radius: 0, steady: true, scale: 1 }
  const all = new Map<Object3D | null, Whereabouts>()
  for (const node of nodes) all.set(node, follow(all.get(node.parent) ?? top, node, ranges.get(node)!))
  target.makeEmpty()
  nodes.forEach((node, index) => {
    if (!('isMesh' in node)) return
    const flesh = fleshOf(index)
    const bones = (node as Partial<SkinnedMesh>).skeleton?.bones ?? [node]
    bones.forEach((bone, i) => {
      const at = i * FLESH
      if (!(flesh[at + 3] >= 0)) return
      const { matrix, radius, steady, scale } = all.get(bone) ?? top
      const offset = steady ? 0 : point.fromArray(flesh, at).length()
      if (steady) point.fromArray(flesh, at).applyMatrix4(matrix)
      else point.setFromMatrixPosition(matrix)
      const reach = radius + scale * (offset + flesh[at + 3] + flesh[at + 4] * ranges.get(node)!.morph)
      target.union(box.set(point, point).expandByScalar(reach * (1 + MARGIN)))
    })
  })
  if (target.isEmpty()) target.expandByPoint(point.setScalar(0))
}
