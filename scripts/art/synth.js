import { writeFileSync } from 'node:fs'

const RATE = 22_050
export const TURN = 2 * Math.PI

/** Seeded noise, without what is above `cutoff` hertz. */
export function noise(cutoff) {
  let seed = 1
  let value = 0
  const follow = 1 - Math.exp((-TURN * cutoff) / RATE)
  return () => (value += follow * ((seed = (seed * 48_271) % 2_147_483_647) / 2 ** 30 - 1 - value))
}

/** A struck object: each mode is its hertz, its strength, and the seconds in which it falls to a third. */
export const ring = (t, modes) =>
  t < 0
    ? 0
    : modes.reduce((sum, [hertz, gain, life]) => sum + gain * Math.sin(TURN * hertz * t) * Math.exp(-t / life), 0)

export function writeWav(path, seconds, sample, { loop = false } = {}) {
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
  writeFileSync(path, file)
}
