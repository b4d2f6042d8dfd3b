import { noise, ring, TURN, writeWav } from '../art/synth.js'

/** A horn's note, which starts at t = 0. */
function horn(t, hertz, seconds) {
  if (t < 0) return 0
  const swell = Math.min(1, t / 0.03) * Math.exp(-Math.max(0, t - seconds) / 0.08)
  return (
    swell * [1, 0.7, 0.45, 0.25, 0.1].reduce((sum, gain, i) => sum + gain * Math.sin(TURN * hertz * (i + 1) * t), 0)
  )
}

/** Each note is its start, its hertz and its seconds. */
const tune =
  (...notes) =>
  (t) =>
    notes.reduce((sum, [start, ...note]) => sum + horn(t - start, ...note), 0)

const CHINK = [
  [2350, 1, 0.12],
  [3710, 0.6, 0.08],
  [5230, 0.4, 0.05],
]
const LATCH = [
  [620, 1, 0.02],
  [1340, 0.7, 0.015],
  [140, 0.8, 0.05],
]

export function writeSounds(folder) {
  const write = (name, ...rest) => writeWav(`${folder}/${name}.wav`, ...rest)
  const [hiss, roar, crackle, gust] = [4000, 220, 9000, 320].map((cutoff) => noise(cutoff))
  write('snuff', 0.5, (t) => hiss() * Math.min(1, t / 0.02) * Math.exp(-t / 0.13))
  write('key', 0.6, (t) => ring(t, CHINK) + 0.7 * ring((t - 0.09) * 1.19, CHINK))
  write('door', 1.4, (t) => {
    // A hinge sticks and slips, each slip a small knock.
    const slips = 38 * t + 3 * Math.sin(t * 5)
    const creak =
      t > 0.25
        ? ring((slips % 1) / 40, [
            [410, 0.4, 0.008],
            [930, 0.25, 0.005],
          ])
        : 0
    return ring(t, LATCH) + ring(t - 0.12, LATCH) + creak
  })
  write('alert', 0.7, tune([0, 294, 0.1], [0.13, 415, 0.35]))
  write('win', 1.8, tune([0, 262, 0.14], [0.18, 330, 0.14], [0.36, 392, 0.9], [0.56, 523, 0.8], [0.56, 330, 0.8]))
  write('lose', 1.8, tune([0, 196, 0.3], [0.36, 185, 0.3], [0.72, 147, 0.7], [0.72, 175, 0.7]))
  write('fire', 2, () => roar() + 1.2 * crackle() ** 15, { loop: true })
  // It swells once in the loop, and is quietest at the join.
  write('wind', 4, (t) => gust() * (0.65 - 0.35 * Math.cos((TURN * t) / 4)), { loop: true })
}
