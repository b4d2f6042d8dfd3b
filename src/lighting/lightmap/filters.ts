import { BOUNCE_FLOATS, SAMPLE_FLOATS } from './job.js'
import type { Chart } from './layout.js'
import type { Samples } from './samples.js'

/** Samples are blended only if their normals agree to this cosine. */
const ALIKE = 0.8
/** How far the blur reaches along a surface, and how far off it, in texels. */
const RADIUS = 3.2
const FLATNESS = 0.3

/** Fills the texels of a chart that have no sample, ring by ring, from those that have. Layers are RGB. */
export function dilate(chart: Chart, width: number, { sampleAt }: Samples, layers: readonly Float32Array[]): void {
  const texelOf = (cell: number): number =>
    (chart.y + Math.floor(cell / chart.width)) * width + chart.x + (cell % chart.width)
  const rings = Int32Array.from({ length: chart.width * chart.height }, (_, cell) =>
    sampleAt[texelOf(cell)] < 0 ? -1 : 0,
  )
  const queue: number[] = []
  rings.forEach((ring, cell) => ring === 0 && queue.push(cell))
  // The queue grows as it is walked.
  for (const cell of queue) {
    const [x, y] = [cell % chart.width, Math.floor(cell / chart.width)]
    const to = texelOf(cell) * 3
    let count = 0
    for (let side = 0; side < 4; side++) {
      const nx = x + (side === 0 ? -1 : side === 1 ? 1 : 0)
      const ny = y + (side === 2 ? -1 : side === 3 ? 1 : 0)
      if (nx < 0 || ny < 0 || nx >= chart.width || ny >= chart.height) continue
      const next = ny * chart.width + nx
      if (rings[next] < 0) {
        rings[next] = rings[cell] + 1
        queue.push(next)
      } else if (rings[next] < rings[cell]) {
        const from = texelOf(next) * 3
        count++
        for (const layer of layers)
          for (let k = 0; k < 3; k++) layer[to + k] += (layer[from + k] - layer[to + k]) / count
      }
    }
  }
}

/**
 * Blurs the bounce of each sample with that of the samples round it in the world, so across charts and actors too:
 * tiles that meet get the same light at their edges. It never reaches round a corner, to a parallel surface, or
 * past the nearest thing that either sample saw, which would carry light under a wall.
 */
export async function denoise(
  samples: Samples,
  noisy: Float32Array,
  texelSize: number,
  pause: () => Promise<void> | undefined,
): Promise<Float32Array> {
  const { floats, count } = samples
  const radius = texelSize * RADIUS
  const buckets = 2 ** Math.ceil(Math.log2(count + 2))
  const bucketOf = (x: number, y: number, z: number): number =>
    (Math.imul(x, 73_856_093) ^ Math.imul(y, 19_349_663) ^ Math.imul(z, 83_492_791)) & (buckets - 1)
  const cell = (at: number, offset = 0): number => Math.floor((floats[at] + offset) / (2 * radius))
  const heads = new Int32Array(buckets).fill(-1)
  const nexts = new Int32Array(count)
  for (let i = 0, at = 0; i < count; i++, at += SAMPLE_FLOATS) {
    const bucket = bucketOf(cell(at), cell(at + 1), cell(at + 2))
    nexts[i] = heads[bucket]
    heads[bucket] = i
  }
  const hides = (sample: number, at: number): boolean => {
    const plane = sample * BOUNCE_FLOATS + 3
    return (
      noisy[plane] * floats[at + 6] + noisy[plane + 1] * floats[at + 7] + noisy[plane + 2] * floats[at + 8] <
      -noisy[plane + 3]
    )
  }
  const smooth = new Float32Array(count * 3)
  for (let i = 0, at = 0; i < count; i++, at += SAMPLE_FLOATS) {
    if (i % 1024 === 0) await pause()
    const [x, y, z] = [cell(at, -radius), cell(at + 1, -radius), cell(at + 2, -radius)]
    const [nx, ny, nz] = [floats[at + 3], floats[at + 4], floats[at + 5]]
    let total = 0
    for (let corner = 0; corner < 8; corner++) {
      for (
        let j = heads[bucketOf(x + (corner & 1), y + ((corner >> 1) & 1), z + (corner >> 2))];
        j >= 0;
        j = nexts[j]
      ) {
        const other = j * SAMPLE_FLOATS
        if (j !== i && nx * floats[other + 3] + ny * floats[other + 4] + nz * floats[other + 5] < ALIKE) continue
        const dx = floats[other] - floats[at]
        const dy = floats[other + 1] - floats[at + 1]
        const dz = floats[other + 2] - floats[at + 2]
        const near = 1 - (dx * dx + dy * dy + dz * dz) / (radius * radius)
        if (near <= 0 || Math.abs(dx * nx + dy * ny + dz * nz) > texelSize * FLATNESS) continue
        if (j !== i && (hides(i, other) || hides(j, at))) continue
        total += near * near
        for (let k = 0; k < 3; k++) smooth[i * 3 + k] += noisy[j * BOUNCE_FLOATS + k] * near * near
      }
    }
    for (let k = 0; k < 3; k++) smooth[i * 3 + k] /= total
  }
  return smooth
}
