import type { Random } from 'footlight/core'
import { Color, DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, RepeatWrapping } from 'three'

const ANISOTROPY = 4
const NOISE_SIZE = 256

/** One point of a surface. */
export interface Texel {
  /** As it is stored, so in sRGB. */
  color: Color
  /** In metres. */
  height: number
  /** From 0, dry, to 1, wet or polished. */
  gloss: number
  alpha: number
}

export type Surface = Record<'map' | 'normalMap' | 'specularMap' | 'roughnessMap', DataTexture>
export type Painter = (u: number, v: number, texel: Texel) => void
/** Cloudy values of about -1 to 1 that repeat with a period of 1. */
export type Noise = (u: number, v: number) => number

export const ramp = MathUtils.smoothstep

export function createNoise(random: Random): Noise {
  const field = new Float32Array(NOISE_SIZE ** 2)
  for (let cells = 4, weight = 0.7; cells <= NOISE_SIZE / 2; cells *= 2, weight *= 0.62) {
    const lattice = Float32Array.from({ length: cells ** 2 }, () => (random() * 2 - 1) * weight)
    const scale = cells / NOISE_SIZE
    for (let i = 0; i < field.length; i++) {
      field[i] += sample(lattice, cells, (i % NOISE_SIZE) * scale, Math.floor(i / NOISE_SIZE) * scale)
    }
  }
  return (u, v) => sample(field, NOISE_SIZE, u * NOISE_SIZE, v * NOISE_SIZE)
}

/** Reads between the points of a grid that wraps. `size` is a power of two. */
function sample(grid: Float32Array, size: number, x: number, y: number): number {
  const column = Math.floor(x)
  const row = Math.floor(y)
  const left = column & (size - 1)
  const right = (column + 1) & (size - 1)
  const below = (row & (size - 1)) * size
  const above = ((row + 1) & (size - 1)) * size
  const low = grid[below + left] + (grid[below + right] - grid[below + left]) * (x - column)
  const high = grid[above + left] + (grid[above + right] - grid[above + left]) * (x - column)
  return low + (high - low) * (y - row)
}

function put(bytes: Uint8ClampedArray, index: number, r: number, g: number, b: number, a = 1): void {
  bytes[index * 4] = r * 255
  bytes[index * 4 + 1] = g * 255
  bytes[index * 4 + 2] = b * 255
  bytes[index * 4 + 3] = a * 255
}

function toTexture(bytes: Uint8ClampedArray, size: number): DataTexture {
  const texture = new DataTexture(new Uint8Array(bytes.buffer), size, size)
  texture.wrapS = texture.wrapT = RepeatWrapping
  texture.magFilter = LinearFilter
  texture.minFilter = LinearMipmapLinearFilter
  texture.generateMipmaps = true
  texture.anisotropy = ANISOTROPY
  texture.needsUpdate = true
  return texture
}

/** Paints the maps of a square that is `metres` wide. It needs no canvas, so it runs in Node too. */
export function paint(size: number, metres: number, painter: Painter): Surface {
  const [colors, normals, speculars, roughnesses] = [0, 1, 2, 3].map(() => new Uint8ClampedArray(size * size * 4))
  const heights = new Float32Array(size * size)
  const texel: Texel = { color: new Color(), height: 0, gloss: 0, alpha: 1 }
  for (let i = 0; i < heights.length; i++) {
    painter(((i % size) + 0.5) / size, (Math.floor(i / size) + 0.5) / size, texel)
    const { color, gloss } = texel
    const specular = 0.3 + 0.7 * gloss
    const roughness = 0.85 - 0.62 * gloss
    heights[i] = texel.height
    put(colors, i, color.r, color.g, color.b, texel.alpha)
    put(speculars, i, specular, specular, specular)
    put(roughnesses, i, roughness, roughness, roughness)
  }
  const at = (x: number, y: number): number => heights[((y + size) % size) * size + ((x + size) % size)]
  const run = (2 * metres) / size
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      const across = at(x - 1, y) - at(x + 1, y)
      const up = at(x, y - 1) - at(x, y + 1)
      const half = 0.5 / Math.sqrt(across * across + up * up + run * run)
      put(normals, y * size + x, 0.5 + across * half, 0.5 + up * half, 0.5 + run * half)
    }
  }
  return {
    map: toTexture(colors, size),
    normalMap: toTexture(normals, size),
    specularMap: toTexture(speculars, size),
    roughnessMap: toTexture(roughnesses, size),
  }
}
