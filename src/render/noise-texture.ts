import { Data3DTexture, LinearFilter, MathUtils, RepeatWrapping } from 'three'
import { createRandom, type Random } from '../math/random.js'

export interface NoiseOptions {
  /** Equal seeds give equal textures. Default 0. */
  seed?: number | string
  /** Texels along each side, up to 128. Default 32. */
  size?: number
  /** How many of the largest blobs fit along a side. Default 4. */
  cells?: number
  /** Layers of detail, each twice as fine and half as strong as the last. Default 3. */
  octaves?: number
}

const LARGEST = 128
const CHANNELS = 4

/** Adds smooth noise on a lattice that wraps to one value per texel. */
function addOctave(field: Float32Array, size: number, cells: number, weight: number, random: Random): void {
  const lattice = Float32Array.from({ length: cells ** 3 }, () => (random() - 0.5) * weight)
  const places = Array.from({ length: size }, (_, i) => ((i + 0.5) * cells) / size)
  const low = places.map(Math.floor)
  const high = low.map((cell) => (cell + 1) % cells)
  const blend = places.map((place) => MathUtils.smoothstep(place % 1, 0, 1))
  const row = (x: number, y: number, z: number): number =>
    MathUtils.lerp(lattice[(z * cells + y) * cells + low[x]], lattice[(z * cells + y) * cells + high[x]], blend[x])
  const sheet = (x: number, y: number, z: number): number =>
    MathUtils.lerp(row(x, low[y], z), row(x, high[y], z), blend[y])
  for (let z = 0, i = 0; z < size; z++)
    for (let y = 0; y < size; y++)
      for (let x = 0; x < size; x++) field[i++] += MathUtils.lerp(sheet(x, y, low[z]), sheet(x, y, high[z]), blend[z])
}

/** A 3D texture of cloudy noise that tiles along every axis. Its four channels are unrelated, and each spans 0 to 1. */
export function createNoiseTexture({ seed = 0, size = 32, cells = 4, octaves = 3 }: NoiseOptions = {}): Data3DTexture {
  for (const [name, value] of Object.entries({ size, cells, octaves })) {
    if (!Number.isInteger(value) || value < 1 || value > LARGEST)
      throw new RangeError(`createNoiseTexture has ${name} ${value}. Give a whole number from 1 to ${LARGEST}.`)
  }
  const data = new Uint8Array(size ** 3 * CHANNELS)
  const field = new Float32Array(size ** 3)
  for (let channel = 0; channel < CHANNELS; channel++) {
    const random = createRandom(seed, `noise ${channel}`)
    field.fill(0)
    // Detail finer than a texel would only be grain.
    for (let octave = 0; octave < octaves && (octave === 0 || cells * 2 ** octave <= size); octave++)
      addOctave(field, size, cells * 2 ** octave, 0.5 ** octave, random)
    const least = field.reduce((a, b) => Math.min(a, b))
    const span = field.reduce((a, b) => Math.max(a, b)) - least || 1
    for (let i = 0; i < field.length; i++) data[i * CHANNELS + channel] = Math.round((255 * (field[i] - least)) / span)
  }
  const texture = new Data3DTexture(data, size, size, size)
  texture.wrapS = texture.wrapT = texture.wrapR = RepeatWrapping
  texture.minFilter = texture.magFilter = LinearFilter
  return Object.assign(texture, { name: 'noise', needsUpdate: true })
}
