import { BufferAttribute, BufferGeometry, type Vector3 } from 'three'
import { MeshBVH } from 'three-mesh-bvh'
import { LINKS, linksOf } from '../../math/bvh-links.js'

/** A point on the edge between two triangles must not slip between them. */
const SEAM = 1e-6

/**
 * The place asked about, and the heights between which a floor would be the best so far. A literal would share V8's notes
 * with every other that starts with `x`, and so have its numbers boxed.
 */
class Probe {
  x = 0
  z = 0
  low = 0
  high = 0
}

/** The drawn floor, which Recast's polygons follow only roughly. */
export class Floor {
  private readonly links: Uint32Array
  /** Each node's least corner, then its greatest. */
  private readonly boxes: Float32Array
  private readonly corners: Uint32Array
  private readonly probe = new Probe()

  constructor(private readonly triangles: Float32Array) {
    const upward: number[] = []
    for (let at = 0; at < triangles.length; at += 9) if (this.area(at) > 0) upward.push(at / 3, at / 3 + 1, at / 3 + 2)
    this.corners = Uint32Array.from(upward)
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(triangles, 3))
    const bvh = new MeshBVH(geometry.setIndex(new BufferAttribute(this.corners, 1)))
    const boxes: number[] = []
    bvh.traverse((_depth, _isLeaf, bounds) => void boxes.push(...new Float32Array(bounds)))
    this.links = linksOf(bvh)
    this.boxes = Float32Array.from(boxes)
  }

  /** Moves a point up or down to the highest floor within `reach` of it, and says whether there was one. */
  settle(point: Vector3, reach: number): boolean {
    const { probe } = this
    const lowest = point.y - reach
    probe.x = point.x
    probe.z = point.z
    probe.low = lowest
    probe.high = point.y + reach
    if (this.corners.length > 0) this.search(0)
    if (probe.low === lowest) return false
    point.y = probe.low
    return true
  }

  private search(node: number): void {
    const { links, boxes, probe } = this
    const at = node * 6
    const over =
      probe.x >= boxes[at] && probe.x <= boxes[at + 3] && probe.z >= boxes[at + 2] && probe.z <= boxes[at + 5]
    if (!over || boxes[at + 4] < probe.low || boxes[at + 1] > probe.high) return
    const count = links[node * LINKS]
    const link = links[node * LINKS + 1]
    for (let i = link; i < link + count; i++) this.meet(this.corners[i * 3] * 3)
    if (count > 0) return
    this.search(node + 1)
    this.search(link)
  }

  /** Twice a triangle's area as seen from above. */
  private area(at: number): number {
    const t = this.triangles
    return (t[at + 5] - t[at + 2]) * (t[at + 6] - t[at]) - (t[at + 3] - t[at]) * (t[at + 8] - t[at + 2])
  }

  private meet(at: number): void {
    const { triangles: t, probe } = this
    const x = probe.x - t[at]
    const z = probe.z - t[at + 2]
    const area = this.area(at)
    const u = (z * (t[at + 6] - t[at]) - x * (t[at + 8] - t[at + 2])) / area
    const v = (x * (t[at + 5] - t[at + 2]) - z * (t[at + 3] - t[at])) / area
    if (u < -SEAM || v < -SEAM || u + v > 1 + SEAM) return
    const y = t[at + 1] + u * (t[at + 4] - t[at + 1]) + v * (t[at + 7] - t[at + 1])
    if (y > probe.low && y <= probe.high) probe.low = y
  }
}
