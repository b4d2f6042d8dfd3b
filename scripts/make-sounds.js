// Writes stories/public/sounds, the files that the stories play.
import { mkdirSync } from 'node:fs'
import { noise, ring, writeWav } from './art/synth.js'

const folder = new URL('../stories/public/sounds/', import.meta.url)
const write = (name, ...rest) => writeWav(new URL(`${name}.wav`, folder), ...rest)

mkdirSync(folder, { recursive: true })

// A hollow box, its boards, the scuff of the contact, and the far edge landing a moment later.
const BOX = [
  [82, 1, 0.06],
  [131, 0.8, 0.05],
  [197, 0.7, 0.04],
]
const BOARDS = [
  [288, 0.6, 0.03],
  [423, 0.5, 0.022],
  [611, 0.35, 0.016],
  [947, 0.22, 0.01],
  [1490, 0.12, 0.006],
]
const scuff = noise(1600)
write('thud', 0.3, (t) => {
  const contact = 2.2 * scuff() * Math.exp(-t / 0.014) * Math.min(1, t / 0.0005)
  return Math.tanh(0.6 * (ring(t, BOX) + ring(t, BOARDS) + contact + 0.35 * ring(t - 0.043, BOARDS)))
})

// The partials of a church bell: hum, prime, minor third, fifth and octave, with a twin that makes it beat.
const BELL = [
  [220, 0.5, 1],
  [440, 0.8, 0.7],
  [441.6, 0.3, 0.7],
  [524, 0.6, 0.5],
  [661, 0.25, 0.35],
  [880, 0.9, 0.4],
  [1322, 0.35, 0.2],
  [1815, 0.2, 0.1],
]
write('bell', 2, (t) => ring(t, BELL))

// Whole numbers of hertz, so that a second of it joins up.
const CHORD = [
  [110, 0.7],
  [220, 1],
  [221, 0.4],
  [330, 0.6],
  [332, 0.2],
  [523, 0.25],
  [660, 0.15],
  [661, 0.1],
]
write(
  'hum',
  1,
  (t) =>
    ring(
      t,
      CHORD.map((mode) => [...mode, Infinity]),
    ),
  { loop: true },
)
