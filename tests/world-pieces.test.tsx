import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { finish } from '../src/formats/steps.js'
import { readLevel } from '../src/level/read-level.js'
import { readInPieces } from '../src/level/streaming/read-in-pieces.js'
import { packScenery } from '../src/level/streaming/scenery.js'
import { PropReader } from '../src/level/xml/read-props.js'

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

const DIGITS = fc.stringMatching(/^-?\d{1,9}(\.\d{0,12})?$/)
/** Mostly numbers as tools write them, then odd ones, then what is no number. */
const NUMBER = fc.oneof(
  { weight: 60, arbitrary: DIGITS },
  { weight: 4, arbitrary: fc.constantFrom('0', '-0', '-0.00', '.5', '1e2', '+1', '1,', ' 1', '&#49;') },
)
const FAULTS = ['', '', '-', '.', '1.2.3', '1 2', '9'.repeat(400), '1" x="1', '<']

test('scenery that is read without the parser has the poses, kinds and problems that the parser gives', () => {
  const look = fc.constantFrom('shape="box"', "shape='plane'", 'shape="capsule"', 'model="size=\'1\'.glb"')
  const pose = fc.tuple(fc.array(NUMBER, { minLength: 9, maxLength: 9 }), fc.nat(30))
  const poses = fc.array(pose, { minLength: 120, maxLength: 160 })
  const property = fc.property(look, poses, fc.constantFrom(...FAULTS), (what, all, fault) => {
    const lines = all.map(([n, odd], i) => {
      const size = [`${n[6]} 1 ${n[7]}`.replaceAll('-', ''), '0', '2'][odd] ?? '1 2 3'
      const scale = odd === 3 ? `1 ${n[8]} 1` : n[8].replace(',', '')
      const turn = `${n[3]} ${n[4]} ${i === 110 && fault ? fault : n[5].replace(',', '')}${odd === 4 ? ' YXZ' : ''}`
      const place = `position="${n[0]} ${n[1]} ${n[2].replace(',', '')}" rotation='${turn}'`
      return `<Actor ${what} static="true" ${place} scale="${scale}" size="${size.replace(/,$/, '')}"/>`
    })
    const bytes = Buffer.from(`<level>\n${lines.join('\n  ')}\n</level>`)
    const [folded, whole] = [finish(readInPieces(bytes, { file: 'a' }, true)), readLevel(bytes, { file: 'a' })]
    expect(folded.problems).toEqual(whole.problems)
    if (!fault) expect(whole.problems).toEqual([])
    const [ours, theirs] = [folded, whole].map(({ tree }) => tree && finish(packScenery(tree.nodes, () => true)))
    expect(ours).toEqual(theirs)
  })
  fc.assert(property, { seed: 1, numRuns: 20 })
})

test('most of a long run of scenery never reaches the parser', () => {
  const rocks = Array.from({ length: 2000 }, (_, i) => rock(i % 2 ? 'box' : 'sphere', i / 8))
  const bytes = Buffer.from(`<level><Actor name="rocks">${rocks.join('\n')}</Actor></level>`)
  const parsed = vi.spyOn(PropReader.prototype, 'read')
  onTestFinished(() => parsed.mockRestore())
  const [{ children }] = finish(packScenery(finish(readInPieces(bytes, { file: 'a' }, true)).tree.nodes, () => true))
  expect(children.reduce((sum, { props }) => sum + props.transforms.count, 0)).toBe(2000)
  expect(parsed.mock.calls.length).toBeLessThan(120)
})

test('the tree of a folded level does not grow with its scenery', () => {
  const counts = [100, 2000].map((count) => {
    const rocks = Array.from({ length: count }, (_, i) => rock(i % 2 ? 'box' : 'sphere', i))
    const bytes = Buffer.from(`<level>${rocks.join('')}</level>`)
    return countOf(finish(readInPieces(bytes, { file: 'a' }, true)).tree.nodes)
  })
  expect(counts).toEqual([16, 16])
})
