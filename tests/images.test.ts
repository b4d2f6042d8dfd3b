import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { PNG } from 'pngjs'
import { TGALoader } from 'three/addons/loaders/TGALoader.js'
import { expect, test } from 'vitest'
import { decodePixels } from '../src/formats/images/pixels.js'
import { pngHasAlpha } from '../src/formats/images/png-alpha.js'
import { corpus, withCorpus } from './corpus.js'

// scripts/make-images.sh writes these.
const read = (name) => new Uint8Array(readFileSync(join('tests/images', name)))
const NAMES = readdirSync('tests/images').filter((name) => !name.endsWith('.rgba'))
const farthest = (a, b) => a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0)

function withWords(bytes, words) {
  const copy = Buffer.from(bytes)
  for (const [at, word] of Object.entries<number>(words)) copy.writeInt32LE(word, Number(at))
  return copy
}

/** A DDS of one block. */
function block(tag, bytes) {
  const header = withWords(read('dxt1.dds').subarray(0, 128), { 12: 4, 16: 4 })
  header.write(tag, 84)
  return decodePixels(Buffer.concat([header, Buffer.from(bytes)]))!.data
}

test.each(NAMES)('%s has the pixels that ImageMagick reads', (name) => {
  const expected = read(`${name}.rgba`)
  const { width, height, data, hasAlpha } = decodePixels(read(name))!
  expect([width, height]).toEqual([13, 7])
  // The two widen five and six bits to eight by different roundings.
  expect(farthest(data, expected)).toBeLessThanOrEqual(/565|dxt/.test(name) ? 1 : 0)
  expect(hasAlpha).toBe(/32|dxt5/.test(name))
})

test('a BMP with a negative height has its top row first', () => {
  const [usual, flipped] = [read('24.bmp'), withWords(read('24.bmp'), { 22: -7 })].map(
    (each) => decodePixels(each)!.data,
  )
  expect(flipped.slice(0, 52)).toEqual(usual.slice(-52))
})

test('an alpha channel of zeros is one that is not used', () => {
  const bytes = read('32.tga')
  for (let i = 0; i < 13 * 7; i++) bytes[18 + bytes[0] + i * 4 + 3] = 0
  const { data, hasAlpha } = decodePixels(bytes)!
  expect([hasAlpha, data[3]]).toEqual([false, 255])
})

test('DXT1 cut-outs, DXT3 alpha, two-channel normals and DX10 headers follow their formulas', () => {
  const blueToRed = [0x1f, 0, 0, 0xf8, 0b11100100, 0, 0, 0]
  expect([...block('DXT1', blueToRed).slice(0, 16)]).toEqual([
    0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 0,
  ])
  const alphas = [0xf3, 0x80, 0, 0, 0, 0, 0, 0]
  expect([...block('DXT3', [...alphas, ...blueToRed]).slice(0, 16)]).toEqual([
    0, 0, 255, 51, 255, 0, 0, 255, 85, 0, 170, 0, 170, 0, 85, 136,
  ])
  const flat = (level) => [level, level, 0, 0, 0, 0, 0, 0]
  expect([...block('ATI2', [...flat(204), ...flat(128)]).slice(0, 4)]).toEqual([204, 128, 229, 255])
  const dx10 = (format) => [format, ...new Uint8Array(19)]
  expect(block('DX10', [...dx10(71), ...blueToRed])).toEqual(block('DXT1', blueToRed))
  expect(() => block('DX10', dx10(98))).toThrow('DXGI format 98, which is not read. Save it as DXT1, DXT5 or PNG')
})

test('a size that lies is refused before the pixels are allocated', () => {
  expect(() => decodePixels(withWords(read('dxt5.dds'), { 12: 16_000, 16: 16_000 }))).toThrow(
    /cut short at byte \d+ of 256000128/,
  )
  expect(() => decodePixels(withWords(read('runs.bmp'), { 18: 16_000, 22: 16_000 }))).toThrow('cut short')
  expect(() => decodePixels(withWords(read('runs.tga'), { 12: 16_000 * 65_537 }))).toThrow('cut short')
  expect(() => decodePixels(withWords(read('24.bmp'), { 18: 70_000 }))).toThrow('Scale it down to 16384')
})

test('truncated and mutated images decode or get a clean error', () => {
  const edits = fc.array(fc.tuple(fc.nat(160), fc.nat(255)), { maxLength: 4 })
  const property = fc.property(
    fc.constantFrom(...NAMES),
    fc.option(fc.nat(400), { freq: 2 }),
    edits,
    (name, end, changes) => {
      const bytes = read(name).subarray(0, end ?? undefined)
      for (const [at, value] of changes) bytes[at] = value
      let pixels
      try {
        pixels = decodePixels(bytes)
      } catch (error) {
        return /^its? .*\. (Copy|Export|Save|Scale) /.test(error.message)
      }
      return !pixels || pixels.data.length === pixels.width * pixels.height * 4
    },
  )
  fc.assert(property, { seed: 6, numRuns: 2000 })
})

test("a PNG's header says whether it may be see-through", () => {
  const png = (colorType) => PNG.sync.write(new PNG({ width: 2, height: 2 }), { colorType })
  expect([6, 4, 2, 0].map((type) => pngHasAlpha(png(type)))).toEqual([true, true, false, false])
})

withCorpus('real images', () => {
  test("a TGA has the pixels that three's reader gives", () => {
    const bytes = new Uint8Array(readFileSync(join(corpus, 'x/assimp/top.tga')))
    expect(farthest(decodePixels(bytes)!.data, new TGALoader().parse(bytes.buffer).data)).toBe(0)
  })
})
