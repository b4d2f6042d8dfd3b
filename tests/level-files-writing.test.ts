import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readLevel, writeLevel } from '../entries/core.js'
import { BUILT_IN } from '../src/level/descriptions/built-in.js'
import { all, clean, plain, sample, SAVED_AS } from './level-files.js'

const HALL = sample('hall.xml')
const textOf = (bytes) => Buffer.from(bytes).toString()
const fresh = (type, props = {}, children = []) => ({ id: 'new', type, props, children })
const rounded = (nodes) =>
  JSON.parse(
    JSON.stringify(plain(nodes), (_, value) => (typeof value === 'number' ? Number(value.toPrecision(8)) : value)),
  )

function edited(original, edit) {
  const { tree } = readLevel(original, { file: 'a' })
  edit(tree.nodes, tree)
  return textOf(writeLevel(tree, { original }))
}

test.each(Object.keys(SAVED_AS))('a file saved as %s is kept byte for byte, but for the edit', (form) => {
  const text = sample('everything.xml').replace('Every', 'É€')
  const original = SAVED_AS[form](text)
  const tree = clean(original)
  expect(Buffer.from(writeLevel(tree, { original })).equals(original)).toBe(true)
  tree.nodes[2].props.name = 'é€'
  expect(Buffer.from(writeLevel(tree, { original })).equals(SAVED_AS[form](text.replace('"music"', '"é€"')))).toBe(true)
})

test.each([
  ['a changed prop', (nodes) => (nodes[2].props.rotation = [0, Math.PI / 3, 0]), '0 45 0', '0 60 0'],
  ['a new field', (nodes) => (nodes[1].props.material.opacity = 0.5), '"#8a8175"', '"#8a8175" material.opacity="0.5"'],
  ['a removed prop', (nodes) => delete nodes[3].props.range, ' range="8"', ''],
  ['a new name', (_, tree) => (tree.name = '<"&'), '"hall"', '"&lt;&quot;&amp;"'],
  ['a removed node', (nodes) => nodes.splice(2, 1), /.*crate.*\n/, ''],
  ['a removed node with a comment', (nodes) => nodes.pop(), /  <Light name[^]*<\/Light>\n/, ''],
  ['a new node', (nodes) => nodes.splice(1, 0, fresh('Skybox')), '"0.1"/>\n', '"0.1"/>\n  <Skybox/>\n'],
  ['a first child', (nodes) => nodes[2].children.push(fresh('Light')), 'wood"/>', 'wood">\n    <Light/>\n  </Actor>'],
  ['a moved node', (nodes) => nodes.unshift(nodes.pop()), /(  <Light type[^]*)(  <!--[^]*<\/Light>\n)/, '$2$1'],
  [
    'a new parent',
    (nodes) => nodes.push(fresh('Physics', {}, [nodes.pop()])),
    /  <!--[^]*<\/Light>\n/,
    (lines) => `  <Physics>\n${lines.replace(/^ /gm, '   ')}  </Physics>\n`,
  ],
])('%s changes only its own lines', (_, edit, from, to) => {
  expect(edited(HALL, edit)).toBe(HALL.replace(from, to))
  const windows = (text) => text.replaceAll('\n', '\r\n').replaceAll('  ', '\t')
  expect(edited(windows(HALL), edit)).toBe(windows(HALL.replace(from, to)))
})

test('spelling, quotes, shorthand and mistakes survive an edit beside them', () => {
  const text = `<level><Acter/>\n<Actor position = '1.0, 2, 3'\n  body='box' body.mass='2' colr="x"\n  /> <!-- why -->\n</level>`
  const after = edited(text, ([{ props }]) => Object.assign(props, { body: { shape: 'box', mass: 3 }, static: true }))
  expect(after).toBe(text.replace("'2'", "'3'").replace('"x"', '"x" static="true"'))
})

test('what a file cannot hold is refused by name', () => {
  const write = (node) => () => writeLevel({ nodes: [node] })
  expect(write(fresh('Light', { rang: 1 }))).toThrow('<Light> ("new") has no prop "rang". Did you mean "range"?')
  expect(write(fresh('Light', { range: NaN }))).toThrow('has range NaN')
  expect(write(fresh('Actor', { material: new Date(0) }))).toThrow('which a file cannot hold')
  expect(write(fresh('Door'))).toThrow('<Door> ("new") is not described')
  expect(write(fresh('Sound'))).toThrow('needs the prop "src"')
})

function valueOf(description) {
  const { kind, min = -50, max = 50, integer, of, length } = description
  const number = integer ? fc.integer({ min, max }) : fc.nat(64).map((step) => min + ((max - min) * step) / 64)
  const some = (item, count) => fc.array(item, { minLength: count ?? 2, maxLength: count ?? 3 })
  if (kind === 'either') return fc.oneof(...description.options.filter((each) => each.file !== 'model').map(valueOf))
  if (kind === 'object') return propsOf(description.fields).filter((props) => Object.keys(props).length > 0)
  if (kind === 'list') return some(valueOf(of), length)
  if (kind === 'record') return fc.record({ a: valueOf(of), B_2: valueOf(of) })
  if (kind === 'choice') return fc.constantFrom(...description.choices)
  if (kind === 'vector' || kind === 'rotation') return some(number, description.size ?? 3)
  if (kind === 'color') return fc.constantFrom('red', '#123456', 255, 'rgb(1, 2, 3)')
  if (kind === 'path') return fc.constantFrom('a.png', '../b c.png')
  return { number, boolean: fc.boolean(), text: fc.constantFrom('a', 'b c', 'd;e', `<'é"&>`, 'x\ny') }[kind]
}

function propsOf(fields) {
  const model = Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, valueOf(field)]))
  return fc.record(model, {
    requiredKeys: Object.keys(fields).filter((key) => fields[key].required),
    noNullPrototype: true,
  })
}

test('any props of any component read back as they were written, afresh or over others', () => {
  for (const [type, { props: fields }] of Object.entries(BUILT_IN)) {
    const props = propsOf(fields).map((each) => JSON.parse(JSON.stringify(each)))
    fc.assert(
      fc.property(props, props, (first, second) => {
        const original = writeLevel({ nodes: [fresh(type, first)] })
        const tree = clean(original)
        expect(rounded(tree.nodes)).toEqual(rounded([fresh(type, first)]))
        tree.nodes[0].props = second
        expect(rounded(clean(writeLevel(tree, { original })).nodes)).toEqual(rounded(tree.nodes))
      }),
      { seed: 4, numRuns: 6 },
    )
  }
})

test('after any moves, copies and removals the file reads as the tree, and has its comments', () => {
  let count = 0
  const original = sample('everything.xml').replace(
    /^ +(?=<[A-Z])/gm,
    (indent) => `${indent}<!-- ${count++} -->\n${indent}`,
  )
  const step = fc.tuple(fc.constantFrom('move', 'copy', 'remove'), fc.nat(), fc.nat(), fc.nat())
  fc.assert(
    fc.property(fc.array(step, { maxLength: 5 }), (steps) => {
      const tree = clean(original)
      const lists = () => [
        tree.nodes,
        ...all(tree.nodes)
          .filter(({ type }) => BUILT_IN[type].children !== false)
          .map(({ children }) => children),
      ]
      for (const [action, a, b, c] of steps) {
        const full = lists().filter((list) => list.length > 0)
        const from = full[a % full.length]
        const [node] = action === 'copy' ? [structuredClone(from[b % from.length])] : from.splice(b % from.length, 1)
        const to = lists()[c % lists().length]
        if (action !== 'remove') to.splice(a % (to.length + 1), 0, node)
      }
      const text = textOf(writeLevel(tree, { original }))
      expect(plain(clean(text).nodes)).toEqual(plain(tree.nodes))
      if (steps.every(([action]) => action !== 'remove')) expect(text.match(/<!-- \d+/g)).toHaveLength(count)
    }),
    { seed: 5, numRuns: 40 },
  )
})

test('an object with no fields is written as its switch, or refused, and never lost', () => {
  const written = (type, props) => clean(writeLevel({ nodes: [fresh(type, props)] })).nodes[0].props
  expect(written('Light', { flicker: {} })).toEqual({ flicker: true })
  expect(written('Actor', { reflect: { size: undefined }, material: {} })).toEqual({ reflect: true })
  expect(() => written('Actor', { body: {} })).toThrow(
    'has body with no fields, which a file cannot hold. Give body.shape.',
  )
  expect(() => written('Actors', { transforms: [{}, [1, 2, 3]] })).toThrow('has transforms.0 with no fields')
})

test.each(['walk.glb', 'Walk, slow.glb', 'mixamo.com walk.glb'])('one file of clips stays one: %s', (clips) => {
  expect(clean(writeLevel({ nodes: [fresh('Actor', { clips })] })).nodes[0].props).toEqual({ clips: [clips] })
})
