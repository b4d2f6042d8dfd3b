import { createRandom } from 'footlight/core'
import { createNoise, paint, ramp, type Painter, type Surface } from './paint.js'

const SIZE = 128

/** Boards that run along v. */
function boards(seed: number | string, count: number): Painter {
  const random = createRandom(seed, 'wood')
  const noise = createNoise(random)
  const shades = Array.from({ length: count + 1 }, () => 0.8 + random() * 0.35)
  return (u, v, texel) => {
    const board = Math.floor(u * count)
    const face = ramp(0.5 - Math.abs(u * count - board - 0.5), 0, 0.1)
    const grain = noise(u * 4, v * 0.15 + board * 0.3)
    texel.height = face * 0.008 + grain * 0.002
    texel.gloss = 0.3 * face
    texel.color.setRGB(0.58, 0.47, 0.35).multiplyScalar(shades[board] * (0.45 + face * 0.55) + grain * 0.18)
  }
}

export function planks(seed: number | string): Surface {
  return paint(SIZE, 1, boards(seed, 3))
}

/** Boards behind a frame and a diagonal brace. */
export function crateSide(seed: number | string): Surface {
  const wood = boards(seed, 6)
  return paint(SIZE, 1, (u, v, texel) => {
    const fromEdge = Math.min(u, v, 1 - u, 1 - v)
    const inFrame = fromEdge < 0.14
    const outside = inFrame ? fromEdge - 0.13 : Math.abs(u - v) - 0.09
    if (outside > 0) wood(u, v, texel)
    else if (inFrame) wood(0.02 + fromEdge, u + v, texel)
    else wood(0.25 + (u - v) * 0.7, u + v, texel)
    texel.height += 0.02 * (1 - ramp(outside, -0.015, 0.01))
    texel.color.multiplyScalar(outside > 0 ? 0.5 + 0.35 * ramp(Math.min(outside, fromEdge - 0.13), 0, 0.06) : 1.15)
  })
}

/** Staves under four iron hoops. */
export function barrelSide(seed: number | string): Surface {
  const wood = boards(seed, 12)
  return paint(SIZE, 1.5, (u, v, texel) => {
    wood(u, v, texel)
    if (Math.abs(Math.abs(Math.abs(v - 0.5) - 0.28) - 0.13) > 0.032) return
    texel.color.setRGB(0.24, 0.24, 0.26)
    texel.height = 0.02
    texel.gloss = 0.8
  })
}
