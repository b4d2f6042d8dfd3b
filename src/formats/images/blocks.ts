import { masked, readWord } from './raster.js'

/** A way of packing 4 by 4 pixels. `read` fills `out` with their RGBA bytes, row by row. */
export interface BlockFormat {
  readonly bytes: number
  read(bytes: Uint8Array, at: number, out: Uint8Array): void
}

const unpack565 = /* @__PURE__ */ masked([0xf800, 0x7e0, 0x1f, 0])
const palette = new Uint8Array(16)

/** Two colours, and two bits a pixel to choose among them and their blends. */
function readColors(bytes: Uint8Array, at: number, out: Uint8Array, cutOut: boolean): void {
  const [first, second] = [readWord(bytes, at, 2), readWord(bytes, at + 2, 2)]
  unpack565(first, palette, 0)
  unpack565(second, palette, 4)
  const thirds = first > second || !cutOut
  for (let i = 0; i < 4; i++) {
    const [a, b] = [palette[i], palette[4 + i]]
    palette[8 + i] = thirds ? (2 * a + b) / 3 : (a + b) / 2
    palette[12 + i] = thirds ? (a + 2 * b) / 3 : 0
  }
  const choices = readWord(bytes, at + 4, 4)
  for (let i = 0; i < 64; i++) out[i] = palette[((choices >>> ((i >> 2) * 2)) & 3) * 4 + (i & 3)]
}

/** Two levels of one channel, and three bits a pixel. */
function readChannel(bytes: Uint8Array, at: number, out: Uint8Array, channel: number): void {
  const [a, b] = [bytes[at], bytes[at + 1]]
  const steps = a > b ? 7 : 5
  for (let i = 0; i < 16; i++) {
    const choice = (readWord(bytes, at + 2 + (i >> 3) * 3, 3) >> ((i & 7) * 3)) & 7
    const blend = ((steps + 1 - choice) * a + (choice - 1) * b) / steps
    out[i * 4 + channel] = choice < 2 ? bytes[at + choice] : choice <= steps ? blend : (choice - 6) * 255
  }
}

export const BC1: BlockFormat = { bytes: 8, read: (bytes, at, out) => readColors(bytes, at, out, true) }

export const BC2: BlockFormat = {
  bytes: 16,
  read(bytes, at, out) {
    readColors(bytes, at + 8, out, false)
    for (let i = 0; i < 16; i++) out[i * 4 + 3] = ((bytes[at + (i >> 1)] >> ((i & 1) * 4)) & 15) * 17
  },
}

export const BC3: BlockFormat = {
  bytes: 16,
  read(bytes, at, out) {
    readColors(bytes, at + 8, out, false)
    readChannel(bytes, at, out, 3)
  },
}

/** One channel, shown as grey. */
export const BC4: BlockFormat = {
  bytes: 8,
  read(bytes, at, out) {
    readChannel(bytes, at, out.fill(255), 0)
    for (let i = 0; i < 64; i += 4) out[i + 1] = out[i + 2] = out[i]
  },
}

/** Two channels, which are a normal's X and Y: its Z follows from them. */
export const BC5: BlockFormat = {
  bytes: 16,
  read(bytes, at, out) {
    readChannel(bytes, at, out.fill(255), 0)
    readChannel(bytes, at + 8, out, 1)
    for (let i = 0; i < 64; i += 4) {
      out[i + 2] = 128 + Math.sqrt(Math.max(0, 127.5 ** 2 - (out[i] - 127.5) ** 2 - (out[i + 1] - 127.5) ** 2))
    }
  },
}
