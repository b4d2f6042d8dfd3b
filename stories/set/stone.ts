import { createRandom, type Random } from 'footlight/core'
import { Color } from 'three'
import { createNoise, paint, ramp, type Surface } from './paint.js'

/** The width of one repeat of the wall and floor maps, in metres. */
export const REPEAT = 4

const MORTAR = new Color(0.24, 0.225, 0.2)
const MOSS = new Color(0.27, 0.33, 0.19)

interface Bond {
  courses: number
  /** Stones in a course, at the fewest. */
  stones: number
  /** The width of a stone's worn edge, in metres. */
  bevel: number
  /** How far the faces stand out from the mortar, in metres. */
  relief: number
  /** From 0, dry, to 1, full of puddles. */
  damp: number
}

/** Cuts 0 to 1 into uneven parts, and returns their edges. */
function cuts(count: number, unevenness: number, random: Random): number[] {
  return Array.from({ length: count + 1 }, (_, i) => (i + (i % count ? (random() - 0.5) * unevenness : 0)) / count)
}

function partAt(edges: number[], at: number): number {
  let part = 0
  while (part < edges.length - 2 && at >= edges[part + 1]) part++
  return part
}

const wrap = (value: number): number => value - Math.floor(value)

function masonry(random: Random, size: number, { courses, stones, bevel, relief, damp }: Bond): Surface {
  const noise = createNoise(random)
  const beds = cuts(courses, 0.45, random)
  const rows = beds.map(() => {
    const joints = cuts(stones + Math.floor(random() * 3), 0.6, random)
    const faces = joints.map(() => {
      const warmth = (random() - 0.4) * 0.05
      const color = new Color(0.56 + warmth, 0.545, 0.52 - warmth).multiplyScalar(0.78 + random() * 0.36)
      return {
        color,
        proud: 0.6 + random() * 0.6,
        tilt: (random() - 0.5) * 0.1,
        vein: random(),
        cracked: random() < 0.2,
      }
    })
    return { joints, faces, shift: random() }
  })
  return paint(size, REPEAT, (u, v, texel) => {
    const y = wrap(v + noise(u * 2, v * 2) * 0.004)
    const course = partAt(beds, y)
    const { joints, faces, shift } = rows[course]
    const x = wrap(u + shift + noise(v * 2 + 0.5, u * 2) * 0.005)
    const stone = partAt(joints, x)
    const { color, proud, tilt, vein, cracked } = faces[stone]
    const grain = noise(u * 3 + vein, v * 3 + vein)
    const stain = noise(u, v + 0.3)
    const fromJoint = Math.min(x - joints[stone], joints[stone + 1] - x) * REPEAT
    const fromBed = Math.min(y - beds[course], beds[course + 1] - y) * REPEAT
    // A product of two ramps rounds the corners.
    const face = ramp(fromJoint + grain * 0.012, 0, bevel) * ramp(fromBed + grain * 0.012, 0, bevel)
    const crack = cracked
      ? 1 - ramp(Math.abs(x - joints[stone] - 0.07 + (y - beds[course]) * (vein - 0.6) + grain * 0.008), 0, 0.003)
      : 0
    const wet = ramp(stain + damp - face * 0.2, 0.35, 0.95)
    const lean = tilt * (x - joints[stone] - 0.08) * REPEAT
    texel.height = face * (relief * proud + lean * 0.4 + grain * 0.011 * (1 - wet * 0.75)) - crack * 0.01
    texel.gloss = face * (0.2 + damp * 0.3 + wet * 0.55 + grain * 0.15)
    texel.color.lerpColors(MORTAR, color, ramp(face, 0.02, 0.5))
    texel.color.lerp(MOSS, ramp(stain - face * 0.35, 0.2, 0.9) * 0.6)
    texel.color.multiplyScalar(1 + grain * 0.14 + (random() - 0.5) * 0.07 - wet * 0.16 - crack * 0.4)
  })
}

/** Coursed blocks in deep mortar. */
export function wallStone(seed: number | string, size = 512): Surface {
  return masonry(createRandom(seed, 'wall'), size, { courses: 10, stones: 4, bevel: 0.045, relief: 0.03, damp: 0.1 })
}

/** Broad slabs, glossy where they are damp. */
export function flagstones(seed: number | string, size = 512): Surface {
  return masonry(createRandom(seed, 'floor'), size, { courses: 5, stones: 4, bevel: 0.045, relief: 0.018, damp: 0.7 })
}

/** The face of one pale block with chipped edges. */
export function dressedStone(seed: number | string): Surface {
  const random = createRandom(seed, 'dressed')
  const noise = createNoise(random)
  return paint(128, 0.7, (u, v, texel) => {
    const grain = noise(u, v)
    const face =
      ramp(Math.min(u, 1 - u) + grain * 0.025, -0.02, 0.06) * ramp(Math.min(v, 1 - v) + grain * 0.025, -0.02, 0.06)
    texel.height = face * 0.018 + grain * 0.008
    texel.gloss = face * (0.3 + grain * 0.2)
    texel.color.setRGB(0.62, 0.6, 0.56).multiplyScalar(0.62 + face * 0.38 + grain * 0.13 + (random() - 0.5) * 0.06)
  })
}
