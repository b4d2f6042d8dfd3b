import fc from 'fast-check'
import { Group } from 'three'
import { describe, expect, test } from 'vitest'
import { BUILT_IN } from '../src/level/descriptions/built-in.js'
import { changedLines, COMPONENTS, expectReadsBack, HALL, opened, textOf } from './editing.js'
import { all, plain } from './level-files.js'

const KNOWN = { ...BUILT_IN, ...COMPONENTS }
const names = (nodes) => nodes.map(({ props }) => props.name)

/** A value for a description, which is sometimes out of its range. */
function valueOf(description, random) {
  const pick = (list) => list[Math.floor(random() * list.length)]
  const number = () => pick([0, 1, 2, -0, 0.1 + 0.2, random(), Math.round(random() * 50), -random() * 3])
  const several = (count, make) => Array.from({ length: count }, make)
  const { kind, of, fields, options, choices, size, length } = description
  return {
    boolean: () => random() < 0.5,
    text: () => pick(['crate', 'crate-2', 'a b', ' <"&\'>\n€ ', '12', 'true']),
    color: () => pick(['#ffaa55', 'red', 0x102030, 'blak']),
    rotation: () => [...several(3, number), ...pick([[], [], ['YXZ']])],
    number,
    vector: () => several(size, number),
    choice: () => pick(choices),
    path: () => pick(['a.glb', '../my art/b.png', '/c.lua']),
    list: () => several(length ?? pick([0, 1, 2, 3]), () => valueOf(of, random)),
    object: () => propsOf(fields, random),
    record: () => ({ [pick(['Walk', 'Run'])]: valueOf(of, random) }),
    either: () => valueOf(pick(options), random),
  }[kind]()
}

const propsOf = (fields, random) =>
  Object.fromEntries(
    Object.entries(fields)
      .filter(([, { required }], _, { length }) => required || random() < 2 / length)
      .map(([key, field]) => [key, !field.required && random() < 0.1 ? undefined : valueOf(field, random)]),
  )

function randomEdit(session, random) {
  const pick = (list) => list[Math.floor(random() * list.length)]
  const nodes = all(session.state.tree.nodes)
  const some = () => [pick(nodes), pick(nodes)].slice(0, pick([1, 1, 2])).flatMap((node) => node?.id ?? [])
  const place = () => ({ parent: pick([undefined, pick(nodes)])?.id, before: pick(nodes)?.id })
  const change = () => session.setProps(some(), ({ type }) => propsOf(KNOWN[type].props, random))
  const type = pick(Object.keys(KNOWN))
  const add = () => session.add({ type, props: propsOf(KNOWN[type].props, random) }, place())
  const graph = () => session.state.graphs.get('/ways.lua')
  const way = () => pick(graph())?.id
  pick([
    change,
    change,
    change,
    add,
    add,
    () => session.remove(some()),
    () => nodes.length < 40 && session.duplicate(some()),
    () => session.reparent(some(), place()),
    () => nodes.length < 40 && session.paste(session.copy(some()), place()),
    () => session.batch('Both', () => [add(), change()]),
    () => session.nav.addNode('/ways.lua', [random(), 0, random()], graph().length > 0 ? [way()] : []),
    () =>
      pick([() => session.nav.link('/ways.lua', way(), way()), () => session.nav.removeNodes('/ways.lua', [way()])])(),
  ])()
}

test.each([1, 2])(
  'random edits read back, all undone give the first file, and redone the last: seed %i',
  async (seed) => {
    const numbers = fc.sample(fc.noBias(fc.nat(99_999)), { seed, numRuns: 20_000 })
    const random = () => numbers.pop() / 1e5
    const text = HALL.replace('</level>', '  <NavGraph src="ways.lua"/>\n</level>')
    const { session, disk } = await opened(text)
    const first = session.state
    for (let i = 0; i < 150; i++) {
      randomEdit(session, random)
      if (i % 5 === 0) expectReadsBack(session)
      if (i === 75) await session.save()
      const nodes = all(session.state.tree.nodes)
      const indexed = (node) =>
        session.node(node.id) === node && node.children.every(({ id }) => session.parentOf(id) === node)
      expect([session.size, nodes.every(indexed)]).toEqual([nodes.length, true])
    }
    const [last, lastText] = [session.state, textOf(session.toBytes())]
    let steps = 0
    for (; session.state.undoLabel; steps++) session.undo()
    expect(steps).toBeGreaterThan(50)
    expect(session.state.tree).toBe(first.tree)
    expect([session.state.graphs.get('/ways.lua'), session.size]).toEqual([[], 6])
    expect([await session.save(), disk()]).toEqual([true, text])
    while (session.state.redoLabel) session.redo()
    expect(session.state.tree).toBe(last.tree)
    expect(session.state.graphs.get('/ways.lua')).toBe(last.graphs.get('/ways.lua'))
    expect([await session.save(), disk()]).toEqual([true, lastText])
  },
)

test('one edit changes one line, save after save', async () => {
  const { session, named, disk } = await opened()
  session.setProps(named('cup').id, { position: [1, 1, 0] })
  await session.save()
  const once = disk()
  expect(changedLines(HALL, once)).toEqual(['    <Actor name="cup" shape="cylinder" position="1 1 0"/> <!-- full -->'])
  session.setProps(named('torch').id, { name: 'lamp' })
  await session.save()
  expect(changedLines(once, disk())).toEqual(['  <Light name="lamp"'])
})

test('an edit among 5,000 actors reads only the nodes above it', async () => {
  const actors = Array.from({ length: 5000 }, (_, i) => `<Actor name="a${i}" position="${i} 0 0"/>`)
  const { session, named } = await opened(`<level><Actor name="all">${actors.join('')}</Actor></level>`)
  const [{ id }, before] = [named('a2500'), named('all').children]
  let reads = 0
  for (const node of before) {
    for (const [key, value] of Object.entries(node)) Object.defineProperty(node, key, { get: () => (reads++, value) })
  }
  session.select([id])
  session.setProps(id, { position: [0, 1, 0] })
  session.duplicate()
  session.remove()
  session.undo()
  session.undo()
  expect(reads).toBeLessThan(100)
  expect(named('all').children.filter((node, i) => node !== before[i])).toEqual([session.node(id)])
})

test.each([
  [{ rang: 3 }, 'Did you mean "range"?'],
  [{ range: -1 }, 'from 0 up'],
  [{ range: NaN }, 'NaN'],
  [{ position: [1, 2] }, '3 numbers'],
  [{ name: 'a\u0001' }, 'control character'],
  [{ flicker: () => {} }, 'cannot hold'],
])('%o is refused with its reason, and changes nothing', async (props, reason) => {
  const { session, named } = await opened()
  const { id } = named('torch')
  expect(session.setProps(id, { intensity: 2, ...props })).toBe(false)
  expect(session.state).toMatchObject({
    dirty: false,
    notice: { level: 'error', message: expect.stringContaining(reason) },
  })
})

test('a tree that no file could hold is refused', async () => {
  const { session, named } = await opened()
  const [joint] = session.add({ type: 'Joint', props: { type: 'ball', from: 'cup' } })
  const { tree } = session.state
  const why = (result) => !result?.length && result !== true && session.state.notice.message
  expect(why(session.add({ type: 'Actr' }))).toContain('Did you mean "Actor"?')
  expect(why(session.setProps(joint, { from: undefined }))).toContain('needs the prop "from"')
  expect(why(session.add({ type: 'Actor' }, { parent: joint }))).toContain('cannot hold')
  expect(why(session.reparent([named('table').id], { parent: named('cup').id }))).toContain('inside itself')
  expect(why(session.paste('<Actor shap="box"/>'))).toContain('Did you mean "shape"?')
  expect(session.state.tree).toBe(tree)
  let parent
  for (let ids; (ids = session.add({ type: 'Actor' }, { parent })).length > 0;) [parent] = ids
  expect(session.state.notice.message).toContain('deep')
  expectReadsBack(session)
})

test('what changes nothing is no step', async () => {
  const { session, named } = await opened()
  session.setProps(named('table').id, { rotation: [0, Math.PI / 2, 0], visible: undefined })
  session.reparent([named('floor').id], { before: named('table').id })
  session.remove([])
  session.begin('Drag').end()
  expect(session.state).toMatchObject({ dirty: false, undoLabel: undefined })
})

test('copies get names of their own, and name each other', async () => {
  const { session, named } = await opened()
  const [joint] = session.add({ type: 'Joint', props: { type: 'ball', from: 'cup', to: 'floor' } })
  const copies = session.duplicate([joint, named('cup').id, named('table').id]).map((id) => session.node(id))
  expect(names(all(copies))).toEqual(['table-2', 'cup-2', undefined])
  expect(copies[1].props).toMatchObject({ from: 'cup-2', to: 'floor' })
  session.paste(session.copy([named('table-2').id]))
  session.paste('<Actor name="wall09"/><Actor name="wall09"/>')
  expect(names(session.state.tree.nodes).slice(-3)).toEqual(['table-3', 'wall09', 'wall10'])
  expect(session.state.selection).toEqual([named('wall09').id, named('wall10').id])
})

test('a drag is one step, and can be cancelled', async () => {
  const { session, named } = await opened()
  const [{ id }, { tree }] = [named('cup'), session.state]
  const drag = () => {
    const gesture = session.begin('Move cup')
    for (const x of [1, 2, 3]) session.setProps(id, { position: [x, 0, 0] })
    return gesture
  }
  drag().cancel()
  expect([session.state.tree === tree, session.state.undoLabel]).toEqual([true, undefined])
  session.select([id])
  drag().end()
  session.remove()
  session.undo()
  expect(session.state).toMatchObject({ selection: [id], undoLabel: 'Move cup', redoLabel: 'Delete cup' })
  session.undo()
  expect(session.state.tree).toBe(tree)
})

describe('reparenting', () => {
  /** By three's own scene graph. */
  function worldOf(session, id) {
    const { position = [0, 0, 0], rotation = [0, 0, 0], scale = 1 } = session.node(id).props
    const group = new Group()
    group.position.fromArray(position)
    group.rotation.fromArray(rotation)
    group.scale.fromArray(Array.isArray(scale) ? scale : [scale, scale, scale])
    if (session.parentOf(id)) worldOf(session, session.parentOf(id).id).add(group)
    group.updateWorldMatrix(true, false)
    return group
  }

  test('keeps a node where it is in the world', async () => {
    const triple = fc.array(
      fc.integer({ min: -300, max: 300 }).map((each) => each / 100),
      { minLength: 3, maxLength: 3 },
    )
    const pose = fc.record({ position: triple, rotation: triple, scale: fc.constantFrom(0.5, 1, 3) })
    const { session } = await opened()
    fc.assert(
      fc.property(pose, pose, pose, (a, b, c) => {
        const children = [{ type: 'NavMesh', children: [{ type: 'Actor', props: { ...c, scale: [1, 2, 3] } }] }]
        const [from, parent] = session.add([
          { type: 'Actor', props: a, children },
          { type: 'Actor', props: b },
        ])
        const [mesh] = session.node(from).children
        const before = worldOf(session, mesh.children[0].id).matrixWorld.elements
        session.reparent([mesh.id], { parent })
        expect(session.parentOf(mesh.id).id).toBe(parent)
        expect(worldOf(session, mesh.children[0].id).matrixWorld.elements).toEqual(
          before.map((each) => expect.closeTo(each, 4)),
        )
      }),
      { seed: 1, numRuns: 50 },
    )
  })

  test('writes tidy numbers, takes comments along, and warns where a shape cannot be kept', async () => {
    const { session, named } = await opened()
    session.reparent([named('cup').id], {})
    expect(textOf(session.toBytes())).toContain(
      '\n  <Actor name="cup" shape="cylinder" position="2 2 0" rotation="0 90 0" scale="2"/> <!-- full -->\n</level>',
    )
    const [parent] = session.add({ type: 'Actor', props: { scale: [1, 1, 3], rotation: [0, 0.5, 0] } })
    session.reparent([named('cup').id], { parent })
    expect(session.state.notice).toMatchObject({ level: 'warning' })
  })
})

test('a file with mistakes opens, lists them, and loses nothing by being saved', async () => {
  const text = HALL.replace('flicker=', 'rang="8" range="far" flicker=').replace(
    '  <Actor name="table"',
    '  <Dragon hoard="9"><Actor name="gold"/></Dragon>\n  <Actor name="table"',
  )
  const { session, named, disk } = await opened(text)
  expect(session.state.problems.map(({ message }) => message.split(' ')[0])).toEqual([
    'hall.xml:5:3',
    'hall.xml:12:10',
    'hall.xml:12:19',
  ])
  session.remove([named('table').id])
  session.setProps(named('torch').id, { range: 8 })
  await session.save()
  expect(disk()).toContain('<Dragon hoard="9"><Actor name="gold"/></Dragon>')
  expect(disk()).toContain('rang="8" range="8"')
  expect(session.state.problems).toHaveLength(2)
  expect(plain((await opened(disk())).session.state.tree.nodes)).toEqual(plain(session.state.tree.nodes))
})
