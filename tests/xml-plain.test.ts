import { parseXml, XmlElement } from '@rgrove/parse-xml'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { decodeXml } from '../src/formats/xml/encoding.js'
import { parsePlain } from '../src/formats/xml/parse-plain.js'

/** What either parser gives, with the attributes in their order. The library's text nodes must be blank. */
function outline({ name, attributes, children, start, end }) {
  const elements = children.filter((child) => !(child.type === 'text' && /^[ \t\n]*$/.test(child.text)))
  return { name, attributes: Object.entries(attributes), start, end, children: elements.map(outline) }
}

const byLibrary = (text: string) => outline(parseXml(text, { includeOffsets: true }).root as XmlElement)

const name = fc.constantFrom('a', 'Actor', 'material.color', 'b-2', 'x_', 'constructor', 'toString')
const space = fc.constantFrom(' ', '\n', '\t ', '  ')
const gap = fc.oneof(fc.constant(''), space)
const value = fc.constantFrom('', '1 2.5 -3', "it's", 'a>b', '/>', 'é ж 日本', ' #fff ')
const attributes = fc
  .uniqueArray(fc.tuple(space, name, value), { selector: ([, key]) => key, maxLength: 4 })
  .map((all) => all.map(([before, key, text]) => `${before}${key}="${text}"`).join(''))
const { element } = fc.letrec<{ element: string }>((tie) => ({
  element: fc
    .tuple(
      name,
      attributes,
      gap,
      fc.oneof({ maxDepth: 3 }, fc.constant(null), fc.array(tie('element'), { maxLength: 3 })),
    )
    .map(([tag, rest, end, inner]) => `<${tag}${rest}${end}${inner ? `>${end}${inner.join(end)}</${tag}>` : '/>'}`),
}))

test('plain tags are read as the XML library reads them', () => {
  const property = fc.property(gap, element, gap, (...parts) => {
    const text = parts.join('')
    expect(outline(parsePlain(text, 9)!)).toEqual(byLibrary(text))
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test('a damaged text is left to the library, unless it still reads the same', () => {
  const marks = [
    ...'<>/"\'=& \t\n\r:x1é\0\x7f\ud800\uffff'.split(''),
    '',
    '😀',
    '&amp;',
    '<!-- -->',
    '<a/>',
    ' a="1"',
    '</a>',
  ]
  let read = 0
  const property = fc.property(element, fc.nat(), fc.nat(2), fc.constantFrom(...marks), (whole, place, cut, mark) => {
    const at = place % (whole.length + 1)
    const text = whole.slice(0, at) + mark + whole.slice(at + cut)
    const root = parsePlain(text, 9)
    if (!root) return
    read++
    expect(outline(root)).toEqual(byLibrary(text))
  })
  fc.assert(property, { seed: 1, numRuns: 10_000 })
  expect(read).toBeGreaterThan(300)
})

test('a text that is nested too deep is left to the library', () => {
  expect(parsePlain('<a><a><a/></a></a>', 3)).toBeDefined()
  expect(parsePlain('<a><a><a/></a></a>', 2)).toBeUndefined()
})

test.each([0, 1, 2047, 2048, 2049, 5000, 2 ** 18, 2 ** 18 + 1])(
  '%i bytes decode as a TextDecoder has them',
  (length) => {
    const ascii = Buffer.from(Array.from({ length }, (_, i) => 1 + ((i * 7) % 127)))
    for (const bytes of [
      ascii,
      Buffer.concat([ascii, Buffer.from('é')]),
      Buffer.concat([Buffer.from('\ufeff'), ascii]),
    ])
      expect(decodeXml(bytes).text === new TextDecoder().decode(bytes)).toBe(true)
  },
)
