import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, Uniform, type Texture } from 'three'
import { isTurnedOver } from '../../assets/turned-over.js'
import type { Engine } from '../../kernel/engine.js'
import { Lease } from '../../memory/shared.js'
import { textureBytes } from '../../memory/sizes.js'
import { acquireImage } from '../../render/acquire-image.js'
import { createNoiseTexture } from '../../render/noise-texture.js'
import type { Look } from './look.js'

/** The side of each of the four puffs, in texels. */
const PUFF = 64
const NOISE = 32

/** Four puffs of smoke: a ragged edge in alpha, and billows as the slope in red and green. */
function createPuffs(): DataTexture {
  const noise = createNoiseTexture({ seed: 'puff', size: NOISE, cells: 3 }).image.data!
  const at = (x: number, y: number, z: number): number =>
    noise[((z * NOISE + (y & (NOISE - 1))) * NOISE + (x & (NOISE - 1))) * 4] / 255
  const smooth = (x: number, y: number, z: number): number => {
    const [left, top] = [Math.floor(x), Math.floor(y)]
    const row = (line: number): number => MathUtils.lerp(at(left, line, z), at(left + 1, line, z), x - left)
    return MathUtils.lerp(row(top), row(top + 1), y - top)
  }
  const thickness = (x: number, y: number, puff: number): number => {
    const radius = Math.hypot(x + 0.5 - PUFF / 2, y + 0.5 - PUFF / 2) / (PUFF / 2)
    return MathUtils.smoothstep(1 - radius, 0, 0.9) * MathUtils.clamp(smooth(x / 2, y / 2, puff * 8) * 2.4 - 0.35, 0, 1)
  }
  const side = PUFF * 2
  const texels = new Uint8ClampedArray(side * side * 4)
  for (let i = 0; i < side * side; i++) {
    const [column, line] = [i % side, Math.floor(i / side)]
    const [x, y, puff] = [column % PUFF, line % PUFF, Math.floor(column / PUFF) + 2 * Math.floor(line / PUFF)]
    const slope = (dx: number, dy: number): number =>
      128 + 500 * (thickness(x - dx, y - dy, puff) - thickness(x + dx, y + dy, puff))
    texels.set([slope(1, 0), slope(0, 1), 0, 255 * thickness(x, y, puff)], i * 4)
  }
  const texture = new DataTexture(new Uint8Array(texels.buffer), side, side)
  return Object.assign(texture, {
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  })
}

/** Each takes tens of milliseconds to make and never changes, so an effect that comes and goes gets a copy. */
const originals: { flame?: Texture; puffs?: Texture } = {}

/** The texture that a look samples. It is null while a file loads, and for the glow, which needs none. */
export function acquireSprite(engine: Engine, { sprite, map }: Look): Lease<Uniform<Texture | null>> {
  const value = new Uniform<Texture | null>(null)
  if (map)
    return new Lease(
      value,
      acquireImage(engine, map, (texture) => (value.value = texture)),
    )
  if (sprite === 'glow') return new Lease(value)
  const original =
    sprite === 'flame'
      ? (originals.flame ??= createNoiseTexture({ seed: 'flame', size: NOISE }))
      : (originals.puffs ??= createPuffs())
  const texture = (value.value = original.clone())
  const allocation = engine.heaps
    .open('particles')
    .allocate('texture', sprite, textureBytes(texture), () => texture.dispose())
  return new Lease(value, () => allocation.free())
}

/** A uniform that follows a sprite's, and says whether to sample it upside down. */
export const turnedOver = (sprite: Uniform<Texture | null>): { readonly value: boolean } => ({
  get value() {
    return sprite.value !== null && isTurnedOver(sprite.value)
  },
})
