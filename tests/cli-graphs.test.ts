import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { filesIn, footlight, inspected, scratch, TRIANGLE } from './cli.js'

const LUA = readFileSync('tests/graphs/halls.lua', 'utf8')
const NAV = readFileSync('tests/graphs/halls-v1.nav')

test('a graph converts both ways, and inspects the same in each form', async () => {
  const at = scratch({ 'a.lua': LUA, unnamed: LUA })
  expect((await footlight('convert', at('a.lua'), at('b.nav'))).code).toBe(0)
  expect((await footlight('convert', at('b.nav'), at('c.lua'))).code).toBe(0)
  expect(readFileSync(at('b.nav'))).toEqual(NAV)
  const json = await inspected(at('a.lua'))
  expect([json.kind, json.nodes[4]]).toEqual(['graph', { id: 5, position: [0, 3, -2], reachable: [4, 1] }])
  for (const name of ['b.nav', 'c.lua', 'unnamed']) expect(await inspected(at(name))).toEqual(json)
  expect((await footlight('inspect', at('b.nav'))).out).toMatch(/version 1.*Edges +9, of which 1 with.*Cut off +6/s)
  expect(await footlight('convert', at('a.lua'), at('a.glb'))).toMatchObject({
    code: 2,
    err: expect.stringContaining('.nav or .lua'),
  })
})

test('a folder’s graphs are converted with its models, and its scripts are passed over', async () => {
  const script = 'local nodes = {}\nfunction think() end'
  const at = scratch({ 'in/a.lua': LUA, 'in/a.obj': TRIANGLE, 'in/ai.lua': script })
  expect((await footlight('convert', at('in'), at('out'))).code).toBe(0)
  expect(filesIn(at('out'))).toEqual(['a.glb', 'a.nav'])
  expect((await footlight('check', at('in'))).out).toContain('Checked 2 files: 0 errors, 1 warning.')
})

test.each([
  ['cut.nav', NAV.subarray(0, 40), 'cut short at byte 40'],
  ['zeros.nav', Buffer.alloc(64), 'magic number'],
  ['loop.lua', '\nfor i = 1, 2 do end', 'loop.lua:2:1'],
])('%s is refused by name, and nothing is written', async (name, content, message) => {
  const at = scratch({ [name]: content })
  for (const args of [['inspect', '--json'], ['convert', at('out.nav')], ['check']]) {
    const { code, err } = await footlight(args[0], at(name), ...args.slice(1))
    expect([code, err.includes(name), err]).toEqual([1, true, expect.stringContaining(message)])
  }
  expect(filesIn(at())).toEqual([name])
})

test('check warns of each way to be cut off, and still succeeds', async () => {
  const at = scratch({ 'a.lua': LUA, 'b.lua': LUA.replace('[6] = {}', '[6] = { 1 }').replace('{ 4, 1 }', '{}') })
  const { code, out } = await footlight('check', at('a.lua'), at('b.lua'))
  expect(code).toBe(0)
  expect(out.split('\n')).toEqual([
    expect.stringContaining('a.lua:11:5 node 6 is cut off: it cannot reach or be reached from the main part (5 nodes'),
    expect.stringContaining('b.lua:10:5 node 5 is cut off: it cannot get back'),
    expect.stringContaining('b.lua:11:5 node 6 is cut off: it cannot be reached'),
    'Checked 2 files: 0 errors, 3 warnings.',
    '',
  ])
})

test('check lists every error of every file, models too', async () => {
  const lua = LUA.replace('4, ledge', '4, legde').replace('{ 8, 0, 0 }', '{ 8, 0 }').replace('{ 1, 3 }', '{ 1, 3, 9 }')
  const at = scratch({ 'a.lua': lua, 'b.fbx': '', 'c.obj': `mtllib gone.mtl\nusemtl a\n${TRIANGLE}` })
  const { code, out, err } = await footlight('check', ...['a.lua', 'b.fbx', 'c.obj', 'd.nav'].map((name) => at(name)))
  expect(code).toBe(1)
  expect(err).toMatch(
    /:7:.*three numbers.*\n.*:9:.*"ledge"\?\n.*:15:.*node 9.*\n.*b.fbx: it is empty.*\n.*no such file/,
  )
  expect(out).toMatch(/gone\.mtl.*Checked 4 files: 5 errors/s)
})
