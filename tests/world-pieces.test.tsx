import fc from 'fast-check'
import { expect, test } from 'vitest'
import { finish } from '../src/formats/steps.js'
import { readLevel } from '../src/level/read-level.js'
import { readInPieces } from '../src/level/streaming/read-in-pieces.js'
import { packScenery } from '../src/level/streaming/scenery.js'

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

const countOf = (nodes) => nodes.reduce((sum, { children }) => sum + 1 + countOf(children), 0)
const rock = (shape, x, rest = '/>') => `<Actor static="true" shape="${shape}" position="${x} 0 0"${rest}`

test('a level whose scenery is folded as it is read packs as the level read whole does', () => {
  let placed = 0
  const leaf = fc.tuple(
    fc.constantFrom('box', 'box', 'sphere'),
    fc.constantFrom('/>', '/>', '></Actor>', ' body="box"></Actor>', ' tags="a"/>', '><Light/></Actor>'),
  )
  const leaves = fc
    .array(leaf, { minLength: 150, maxLength: 300 })
    .map((all) => all.map(([shape, rest]) => rock(shape, ++placed, rest)).join('\n'))
  const parent = fc.constantFrom(
    ['', ''],
    ['<Actor>', '</Actor>'],
    [rock('box', 0, '>'), '</Actor>'],
    ['<Actor body="box"><Actor>', '</Actor></Actor>'],
    ['<Lightmap>', '</Lightmap>'],
  )
  const groups = fc.array(fc.tuple(parent, leaves), { minLength: 1, maxLength: 4 })
  const property = fc.property(groups, (all) => {
    const bytes = Buffer.from(`<level>${all.map(([[start, end], inner]) => start + inner + end).join('')}</level>`)
    const readings = [finish(readInPieces(bytes, { file: 'a' }, true)), readLevel(bytes, { file: 'a' })]
    const [folded, whole] = readings.map(({ tree }) => finish(packScenery(tree.nodes, () => true)))
    expect(folded).toEqual(whole)
  })
  fc.assert(property, { seed: 1, numRuns: 12 })
})

test('the tree of a folded level does not grow with its scenery', () => {
  const counts = [100, 2000].map((count) => {
    const rocks = Array.from({ length: count }, (_, i) => rock(i % 2 ? 'box' : 'sphere', i))
    const bytes = Buffer.from(`<level>${rocks.join('')}</level>`)
    return countOf(finish(readInPieces(bytes, { file: 'a' }, true)).tree.nodes)
  })
  expect(counts).toEqual([16, 16])
})
