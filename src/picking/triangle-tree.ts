import { BufferAttribute, BufferGeometry } from 'three'
import { MeshBVH } from 'three-mesh-bvh'
import { LINKS, linksOf } from '../math/bvh-links.js'
import type { Probe } from './probe.js'

/** Triangles are widened by this share of their size, so that no ray slips between two that share an edge. */
const SEAM = 1e-9
const DEEPEST = 64

const stack = new Uint32Array(DEEPEST)

/** Where a geometry's vertices are, and the boxes of a tree's nodes round them. */
export interface Form {
  readonly positions: Float32Array
  readonly boxes: Float32Array
}

/** Decides which of the triangles that a ray crosses count. */
export interface Judge {
  counts(triangle: number, front: boolean): boolean
}

/**
 * A geometry's BVH. three-mesh-bvh builds it, and it is then copied into flat arrays and walked here, because the
 * library's casts allocate on every call.
 */
export class TriangleTree {
  /** The vertices of each triangle, in the geometry's own order. */
  readonly corners: Uint32Array
  readonly nodes: number
  private readonly links: Uint32Array
  /** Triangle numbers, in the order of the leaves. */
  private readonly order: Uint32Array

  constructor(positions: Float32Array, index: BufferAttribute | null) {
    const triangles = Math.floor((index ? index.count : positions.length / 3) / 3)
    this.corners = new Uint32Array(triangles * 3).map((_, i) => (index ? index.getX(i) : i))
    // A geometry of our own, so that the user's gains no bounds, and its groups and draw range may change later.
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3))
    const bvh = new MeshBVH(geometry.setIndex(new BufferAttribute(this.corners, 1)), { indirect: true, verbose: false })
    this.links = linksOf(bvh)
    this.nodes = this.links.length / LINKS
    this.order = new Uint32Array(triangles).map((_, i) => bvh.resolveTriangleIndex(i))
  }

  get bytes(): number {
    return this.corners.byteLength + this.links.byteLength + this.order.byteLength
  }

  /** Fits the boxes to the positions. Returns how loose the tree is: the boxes' girths, summed, over the root's. */
  fit({ positions, boxes }: Form): number {
    const { links, order, corners } = this
    let sum = 0
    let girth = 0
    for (let node = this.nodes - 1; node >= 0; node--) {
      const count = links[node * LINKS]
      const link = links[node * LINKS + 1]
      girth = 0
      for (let axis = 0; axis < 3; axis++) {
        let low = count ? Infinity : Math.min(boxes[node * 6 + 6 + axis], boxes[link * 6 + axis])
        let high = count ? -Infinity : Math.max(boxes[node * 6 + 9 + axis], boxes[link * 6 + 3 + axis])
        for (let i = link; i < link + count; i++) {
          for (let corner = 0; corner < 3; corner++) {
            const value = positions[corners[order[i] * 3 + corner] * 3 + axis]
            if (value < low) low = value
            if (value > high) high = value
          }
        }
        boxes[node * 6 + axis] = low
        boxes[node * 6 + 3 + axis] = high
        girth += high - low
      }
      sum += girth
    }
    return sum / girth
  }

  /** The nearest triangle that counts, or -1. It shortens `probe.far` to that triangle. Of two as near, the lower wins. */
  cast(probe: Probe, { positions: p, boxes }: Form, judge: Judge): number {
    const { links, order, corners } = this
    const { origin, direction: d, slabs } = probe
    let best = -1
    let depth = 1
    stack[0] = 0
    while (depth > 0) {
      const node = stack[--depth]
      if (!probe.meets(boxes, node * 6)) continue
      const count = links[node * LINKS]
      const link = links[node * LINKS + 1]
      if (count === 0) {
        const backwards = slabs[3 + links[node * LINKS + 2]] < 0
        stack[depth++] = backwards ? node + 1 : link
        stack[depth++] = backwards ? link : node + 1
      }
      for (let i = link; i < link + count; i++) {
        const triangle = order[i]
        const a = corners[triangle * 3] * 3
        const b = corners[triangle * 3 + 1] * 3
        const c = corners[triangle * 3 + 2] * 3
        // Möller and Trumbore's test: e and f are the edges from a, s runs from a to the origin.
        const ex = p[b] - p[a]
        const ey = p[b + 1] - p[a + 1]
        const ez = p[b + 2] - p[a + 2]
        const fx = p[c] - p[a]
        const fy = p[c + 1] - p[a + 1]
        const fz = p[c + 2] - p[a + 2]
        const sx = origin.x - p[a]
        const sy = origin.y - p[a + 1]
        const sz = origin.z - p[a + 2]
        const hx = d.y * fz - d.z * fy
        const hy = d.z * fx - d.x * fz
        const hz = d.x * fy - d.y * fx
        const facing = ex * hx + ey * hy + ez * hz
        const u = (sx * hx + sy * hy + sz * hz) / facing
        if (!(u >= -SEAM && u <= 1 + SEAM)) continue
        const qx = sy * ez - sz * ey
        const qy = sz * ex - sx * ez
        const qz = sx * ey - sy * ex
        const v = (d.x * qx + d.y * qy + d.z * qz) / facing
        const distance = (fx * qx + fy * qy + fz * qz) / facing
        if (!(v >= -SEAM && u + v <= 1 + SEAM && distance >= 0 && distance <= probe.far)) continue
        if ((distance === probe.far && best >= 0 && best < triangle) || !judge.counts(triangle, facing > 0)) continue
        probe.far = distance
        best = triangle
      }
    }
    return best
  }
}
