import {
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  RGFormat,
} from 'three'
import { createRandom, type Random } from '../../math/random.js'

const SIZE = 256
/** How many clouds fit along a side of the texture. */
export const CLOUDS_PER_TILE = 6
const BINS = 1024

/** Adds round heaps, one about a random point of each cell of a lattice that wraps. */
function addPuffs(field: Float32Array, cells: number, weight: number, random: Random): void {
  const points = Float32Array.from({ length: cells * cells * 2 }, random)
  for (let i = 0; i < field.length; i++) {
    const x = ((i % SIZE) * cells) / SIZE
    const y = (Math.floor(i / SIZE) * cells) / SIZE
    let nearest = 1
    for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
      for (let column = Math.floor(x) - 1; column <= x + 1; column++) {
        const at = (((row + cells) % cells) * cells + ((column + cells) % cells)) * 2
        const dx = column + points[at] - x
        const dy = row + points[at + 1] - y
        nearest = Math.min(nearest, dx * dx + dy * dy)
      }
    }
    field[i] -= weight * Math.sqrt(nearest + 0.02)
  }
}

function billows(random: Random, octaves: readonly (readonly [cells: number, weight: number])[]): Float32Array {
  const field = new Float32Array(SIZE * SIZE)
  for (const [cells, weight] of octaves) addPuffs(field, cells, weight, random)
  const least = field.reduce((a, b) => Math.min(a, b))
  const span = field.reduce((a, b) => Math.max(a, b)) - least
  return field.map((value) => (value - least) / span)
}

/** Replaces each value by the share of values under it. */
function equalise(field: Float32Array): Float32Array {
  const under = new Float32Array(BINS + 2)
  for (const value of field) under[Math.floor(value * BINS) + 1] += 1 / field.length
  for (let i = 1; i < under.length; i++) under[i] += under[i - 1]
  return field.map((value) => {
    const bin = Math.floor(value * BINS)
    return under[bin] + (under[bin + 1] - under[bin]) * (value * BINS - bin)
  })
}

/** A tile with the shapes of clouds in red, spread evenly from 0 to 1, and their detail in green. */
export function createCloudNoise(seed: number | string): DataTexture {
  const random = createRandom(seed, 'clouds')
  const shapes = equalise(
    billows(random, [
      [3, 0.8],
      [CLOUDS_PER_TILE, 1],
      [13, 0.5],
      [29, 0.22],
    ]),
  )
  const detail = billows(random, [
    [9, 1],
    [19, 0.65],
    [41, 0.4],
    [83, 0.22],
  ])
  const middle = detail.reduce((a, b) => a + b) / detail.length
  const data = new Uint16Array(SIZE * SIZE * 2)
  for (let i = 0; i < shapes.length; i++) {
    data[i * 2] = DataUtils.toHalfFloat(shapes[i])
    data[i * 2 + 1] = DataUtils.toHalfFloat(detail[i] - middle + 0.5)
  }
  const texture = new DataTexture(data, SIZE, SIZE, RGFormat, HalfFloatType)
  texture.wrapS = texture.wrapT = RepeatWrapping
  texture.magFilter = LinearFilter
  texture.minFilter = LinearMipmapLinearFilter
  return Object.assign(texture, { name: 'cloud noise', generateMipmaps: true, needsUpdate: true })
}
