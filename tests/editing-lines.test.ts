import { expect, test } from 'vitest'
import { opened, textOf } from './editing.js'

const level = (lines) => ['<level>', ...lines.map((line) => `\t${line}`), '</level>', ''].join('\r\n')
const [A, B, C] = ['a', 'b', 'c'].map((name) => `<Actor name='${name}'/>`)
const GATE = ['<!-- the game’s own -->', '<Gate/> <!-- shut -->']
const inA = (...lines) => ["<Actor name='a'>", ...lines.map((line) => `\t${line}`), '</Actor>']
const TALL = ["<Actor name='b'", "       shape='box'", '/>']

const moveB = (to, name) => (session, id) => session.reparent([id('b')], { [to]: id(name) })
const removeB = (session, id) => session.remove([id('b')])

test.each([
  ['an unknown element stays when the next is reparented', [A, ...GATE, B], moveB('parent', 'a'), [...inA(B), ...GATE]],
  ['or reordered', [A, '<Sky/>', ...GATE, B, C], moveB('before', 'a'), [B, A, '<Sky/>', ...GATE, C]],
  ['what shared a line with a deleted element keeps the line', [A, `${B} ${C}`], removeB, [A, C]],
  ['or with a moved one', [A, B + C], moveB('parent', 'a'), [...inA(B), C]],
  ['what is moved off a shared line gets its own', [A, C + B], moveB('before', 'a'), [B, A, C]],
  ['attributes across lines are indented with their tag', [A, ...TALL], moveB('parent', 'a'), inA(...TALL)],
])('%s', async (_, before, edit, after) => {
  const { session, named, disk } = await opened(level(before))
  edit(session, (name) => named(name).id)
  await session.save()
  expect(disk()).toBe(level(after))
  session.undo()
  await session.save()
  expect(disk()).toBe(level(before))
})

test('a blank file is a new level', async () => {
  const { session, disk } = await opened(' \r\n')
  session.add({ type: 'Actor' })
  expect([await session.save(), disk()]).toEqual([true, expect.stringContaining('<Actor/>')])
})

test.each(['duplicate', 'remove', 'cut'])(
  '%s warns of an element inside that is not in the outline',
  async (command) => {
    const { session, named } = await opened(level([...inA(...GATE), B]))
    session[command]([named('b').id])
    expect(session.state.notice).toBeUndefined()
    session[command]([named('a').id])
    expect(session.state.notice).toEqual({ level: 'warning', message: expect.stringContaining('<Gate> inside a') })
  },
)

test('what names an actor follows when it is renamed, unless another still has the name', async () => {
  const lines = [A, B, B, "<Joint type='ball' from='a' to='b'/>"]
  const { session, named } = await opened(level(lines))
  session.setProps(named('b').id, { name: 'c' })
  session.setProps(named('a').id, { name: 'd' })
  expect(textOf(session.toBytes())).toBe(level(["<Actor name='d'/>", C, B, "<Joint type='ball' from='d' to='b'/>"]))
  session.undo()
  expect(textOf(session.toBytes())).toBe(level(lines.with(1, C)))
})

test('a graph keeps its CRLF, and moving a node changes one line', async () => {
  const { session, files, disk, put } = await opened(level(["<NavGraph src='a.lua'/>"]))
  session.nav.addNode('/a.lua', [1, 2, 3])
  await session.save()
  const before = disk('/a.lua').replaceAll('\n', '\r\n')
  put(before, '/a.lua')
  const again = (await opened(files)).session
  again.nav.moveNodes('/a.lua', new Map([[1, [1, 2, 4]]]))
  await again.save()
  expect(disk('/a.lua')).toBe(before.replace('2, 3', '2, 4'))
})
