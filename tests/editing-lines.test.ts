import { expect, test } from 'vitest'
import { opened } from './editing.js'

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
