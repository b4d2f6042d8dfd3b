import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readLevel } from '../src/level/read-level.js'
import { readInPieces } from '../src/level/streaming/read-in-pieces.js'

const GOOD = [
  '<Actor shape="box"/>',
  '<Actor name="a/>b" tags=\'x>y\'/>',
  '<Light range="8">\n\t<Emitter preset="fire"/>\n</Light>',
  '<Actor name="é"></Actor >',
  `<!-- <Actor> ${'-+'.repeat(200)} -->`,
  '\r\n',
  ' ',
]
const BAD = ['', '', '', '<Actr/>', '<Actor>', '</Light>', '<Light rang="1"/>', 'text', '<![CDATA[<a>]]>', '</level>']

function inPieces(bytes) {
  const steps = readInPieces(bytes, { file: 'a.xml' })
  for (let yields = 0; ; yields++) {
    const { done, value } = steps.next()
    if (done) return { value, yields }
  }
}

test('a level read in pieces is the level read whole, with the same ids, places and problems', () => {
  const parts = fc.array(fc.constantFrom(...GOOD), { minLength: 100, maxLength: 160 })
  const property = fc.property(parts, fc.constantFrom(...BAD), fc.nat(100), fc.boolean(), (good, bad, at, wide) => {
    const text = `<?xml version="1.0"?>\n<level name="a">${good.toSpliced(at, 0, bad).join('')}</level>\n`
    const bytes = wide ? Buffer.from(`\ufeff${text}`, 'utf16le') : Buffer.from(text)
    const { value, yields } = inPieces(bytes)
    expect(value).toEqual(readLevel(bytes, { file: 'a.xml' }))
    if (!bad) expect(yields).toBeGreaterThan(text.length / 3000)
  })
  fc.assert(property, { seed: 1, numRuns: 16 })
})
