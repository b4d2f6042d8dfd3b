// Writes stories/public/sounds, the files that the stories play.
import { mkdirSync, writeFileSync } from 'node:fs'

const RATE = 22_050
const TURN = 2 * Math.PI
const folder = new URL('../stories/public/sounds/', import.meta.url)

/** Seeded noise, without what is above `cutoff` hertz. */
function noise(cutoff) {
  let seed = 1
  let value = 0
  const follow = 1 - Math.exp((-TURN * cutoff) / RATE)
  return () => (value += follow * ((seed = (seed * 48_271) % 2_147_483_647) / 2 ** 30 - 1 - value))
}

/** A struck object: each mode is its hertz, its strength, and the seconds in which it falls to a third. */
const ring = (t, modes) =>
  t < 0
    ? 0
    : modes.reduce((sum, [hertz, gain, life]) => sum + gain * Math.sin(TURN * hertz * t) * Math.exp(-t / life), 0)

function write(name, seconds, sample, { loop = false } = {}) {
  const count = Math.round(seconds * RATE)
  const ending = (i) => (loop ? 1 : Math.min(1, (count - 1 - i) / (count * 0.15)))
  const samples = Array.from({ length: count }, (_, i) => sample(i / RATE) * ending(i))
  const peak = samples.reduce((most, value) => Math.max(most, Math.abs(value)), 0)
  const file = Buffer.alloc(44 + count * 2)
  file.write('RIFF....WAVEfmt ')
  file.write('data', 36)
  // Two 16-bit fields share each of the words at 20 (PCM, mono) and 32 (2 bytes, 16 bits).
  const words = { 4: file.length - 8, 16: 16, 20: 0x10001, 24: RATE, 28: RATE * 2, 32: 0x100002, 40: count * 2 }
  for (const [at, word] of Object.entries(words)) file.writeUInt32LE(word, Number(at))
  samples.forEach((value, i) => file.writeInt16LE(Math.round((value / peak) * 0.8 * 32_767), 44 + i * 2))
  writeFileSync(new URL(`${name}.wav`, folder), file)
}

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
