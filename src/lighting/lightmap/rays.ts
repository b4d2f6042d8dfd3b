import type { Picture, Soup } from './job.js'

export interface Rays {
  /** The latest hit. `u` and `v` are the weights of its second and third corners. */
  readonly hit: { triangle: number; distance: number; u: number; v: number; back: boolean }
  /** Finds the nearest triangle within `far`, or with `shadow`, any that casts one. */
  cast(from: Float64Array, along: Float64Array, far: number, shadow: boolean): boolean
  /** Blends one axis of the corners' coordinates. */
  blend: (uvs: Float32Array, triangle: number, axis: number, u: number, v: number) => number
  /** The index of a pixel's red. */
  pixel(picture: Picture, s: number, t: number): number
}

/** Casts rays without allocating. Workers run this function's text, so it may use nothing outside itself. */
export function createRays({ boxes, links, order, edges, mapUvs, finishOf, finishes }: Soup): Rays {
  const hit = { triangle: 0, distance: 0.5, u: 0.5, v: 0.5, back: false }
  const stack = new Int32Array(128)
  // Triangles overlap by this much of their size, so that no ray slips between two.
  const overlap = 1e-5

  const blend: Rays['blend'] = (uvs, triangle, axis, u, v) => {
    const at = triangle * 6 + axis
    return uvs[at] * (1 - u - v) + uvs[at + 2] * u + uvs[at + 4] * v
  }

  const wrap = (at: number, size: number, repeats: boolean): number =>
    Math.max(0, Math.min(size - 1, Math.floor((repeats ? at - Math.floor(at) : at) * size)))

  const pixel: Rays['pixel'] = ({ size, repeats }, s, t) =>
    (wrap(t, size, repeats[1]) * size + wrap(s, size, repeats[0])) * 4

  const stops = (triangle: number, u: number, v: number, shadow: boolean): boolean => {
    const { casts, alphaTest, picture } = finishes[finishOf[triangle]]
    if (shadow && !casts) return false
    if (alphaTest === 0 || !picture) return true
    const at = pixel(picture, blend(mapUvs, triangle, 0, u, v), blend(mapUvs, triangle, 1, u, v))
    return picture.pixels[at + 3] >= alphaTest
  }

  const cast: Rays['cast'] = (from, along, far, shadow) => {
    const x = from[0],
      y = from[1],
      z = from[2]
    const dx = along[0],
      dy = along[1],
      dz = along[2]
    const ix = 1 / (dx || 1e-20),
      iy = 1 / (dy || 1e-20),
      iz = 1 / (dz || 1e-20)
    const sx = ix < 0 ? 3 : 0,
      sy = iy < 0 ? 3 : 0,
      sz = iz < 0 ? 3 : 0
    let found = false
    let top = 1
    stack[0] = 0
    while (top > 0) {
      const node = stack[--top]
      const box = node * 6
      let enter = (boxes[box + sx] - x) * ix
      let leave = (boxes[box + 3 - sx] - x) * ix
      let next = (boxes[box + 1 + sy] - y) * iy
      if (next > enter) enter = next
      next = (boxes[box + 4 - sy] - y) * iy
      if (next < leave) leave = next
      next = (boxes[box + 2 + sz] - z) * iz
      if (next > enter) enter = next
      next = (boxes[box + 5 - sz] - z) * iz
      if (next < leave) leave = next
      if (enter > leave || leave < 0 || enter > far) continue
      const link = links[node * 2]
      const count = links[node * 2 + 1]
      if (count < 0) {
        const backwards = along[-1 - count] < 0
        stack[top++] = backwards ? node + 1 : link
        stack[top++] = backwards ? link : node + 1
        continue
      }
      for (let i = link; i < link + count; i++) {
        const at = order[i] * 9
        const ax = edges[at + 3],
          ay = edges[at + 4],
          az = edges[at + 5]
        const bx = edges[at + 6],
          by = edges[at + 7],
          bz = edges[at + 8]
        const px = dy * bz - dz * by,
          py = dz * bx - dx * bz,
          pz = dx * by - dy * bx
        const inverse = 1 / (ax * px + ay * py + az * pz)
        const tx = x - edges[at],
          ty = y - edges[at + 1],
          tz = z - edges[at + 2]
        const u = (tx * px + ty * py + tz * pz) * inverse
        if (!(u >= -overlap && u <= 1 + overlap)) continue
        const qx = ty * az - tz * ay,
          qy = tz * ax - tx * az,
          qz = tx * ay - ty * ax
        const v = (dx * qx + dy * qy + dz * qz) * inverse
        if (!(v >= -overlap && u + v <= 1 + overlap)) continue
        // Where two solids touch, a ray must leave the one before it enters the other.
        const distance = (bx * qx + by * qy + bz * qz) * inverse * (inverse < 0 ? 1 : 1.0001)
        if (!(distance > 0 && distance < far) || !stops(order[i], u, v, shadow)) continue
        if (shadow) return true
        found = true
        far = hit.distance = distance
        hit.triangle = order[i]
        hit.u = u
        hit.v = v
        hit.back = inverse < 0
      }
    }
    return found
  }

  return { hit, cast, blend, pixel }
}
