import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createRandom } from '../entries/core.js'
import { packNodes, unpackNodes } from '../src/formats/nav/graph-data.js'
import { examineGraph, readGraph } from '../src/formats/nav/read-graph.js'
import { writeLuaGraph } from '../src/formats/nav/write-lua-graph.js'
import { writeNav } from '../src/formats/nav/write-nav.js'
import { NAV_GRAPH } from '../src/navigation/graph/graph-asset.js'
import { Graph } from '../src/navigation/graph/nav-graph.js'

const LUA = readFileSync('tests/graphs/halls.lua', 'utf8')
const NAV = readFileSync('tests/graphs/halls-v1.nav')
const HALLS = [
  { id: 1, position: [0, 0, 0], reachable: [2] },
  { id: 2, position: [8, 0, 0], reachable: [1, 3] },
  { id: 3, position: [8, 0, -6], reachable: [2, 4] },
  { id: 4, position: [4, 3, -6], reachable: [3, 5] },
  { id: 5, position: [0, 3, -2], reachable: [4, 1] },
  { id: 6, position: [-20, 0, 0], reachable: [] },
]

const read = async (content, warn = () => {}) => unpackNodes(await readGraph(Buffer.from(content), 'a.lua', warn))
const withX = (x) => `return { nodes = { { ${x}, 0, 0 } }, adjacency = {} }`
const withEdges = (edges) => `return { nodes = { {0,0,0}, {1,0,0} },\nadjacency = { ${edges} } }`

/** Mends the checksum, with zlib's own from the end of a gzip stream. */
function sealed(bytes) {
  bytes.set(gzipSync(bytes.subarray(16)).subarray(-8, -4), 12)
  return bytes
}

describe('Lua', () => {
  test.each([
    ['as it is', LUA],
    ['with a BOM and CRLF', `\ufeff${LUA.replaceAll('\n', '\r\n')}`],
    ['with CR and tabs', LUA.replaceAll('\n', '\r').replaceAll('  ', '\t')],
    ['in UTF-16', Buffer.from(`\ufeff${LUA}`, 'utf16le')],
    ['in big-endian UTF-16', Buffer.from(`\ufeff${LUA}`, 'utf16le').swap16()],
    ['in Windows-1252', Buffer.from(`-- caf\xe9\nlocal name = "caf\xe9"\n${LUA}`, 'latin1')],
    [
      'with brackets in text',
      `#!/bin/lua '\n--[==[ ]] ${'{'.repeat(300)} ]==] local s = '\\'${'('.repeat(300)}门'\n${LUA}`,
    ],
    ['with a constant', LUA.replace('ledge =', 'ledge <const> =')],
    ['as a global', LUA.replace('return', 'halls =')],
    [
      'as two globals',
      LUA.replace('return {', '')
        .replace(/^ {2}},/gm, '}')
        .replace(/}\s*$/, ''),
    ],
  ])('the sample reads the same %s', async (_, content) => {
    expect(await read(content)).toEqual(HALLS)
  })

  test('tables may be filled in by assignment, and positions take every form', async () => {
    const text = `local g, far = { nodes = {}, ["adjacency"] = {} }, 300
      g.nodes[0] = { x = 1, y = 2, z = 3, name = [[gate]] }
      do local far = 9; g.nodes[far] = { position = { z = 6; y = 5; x = 4 } } end
      g.nodes[far] = { g.nodes[0].x, 8, 9 }
      g.nodes[5] = {}; g.nodes[5] = nil
      local list = { 9.0 }; list[#list + 1] = far
      g.adjacency[0] = list
      return g`
    expect(await read(text)).toEqual([
      { id: 0, position: [1, 2, 3], reachable: [9, 300] },
      { id: 9, position: [4, 5, 6], reachable: [] },
      { id: 300, position: [1, 8, 9], reachable: [] },
    ])
  })

  // prettier-ignore
  test.each([
    ['.5', 0.5], ['3.', 3], ['314.16E-2', 3.1416], ['010', 10], ['0xFf', 255], ['0x.8', 0.5], ['0XA.8p1', 21], ['0x1p-2', 0.25],
    ['0xffffffffffffffff', -1], ['-2^2', -4], ['2^3^2', 512], ['7 // -2', -4], ['-7 % 3', 2], ['5.5 % -2', -0.5], ['-0', 0],
    ['1 << 40', 2 ** 40], ['-1 >> 60', 15], ['1 << 64', 0], ['~5', -6], ['6 & 3 | 8 ~ 1', 11], ['"0x10" + " 1 "', 17],
    ['#"é" + #{ 1, 2 }', 4], ['1 < 2 and 3 or 4', 3], ['(1 .. 2) * 1', 12], ['math.pi', Math.PI],
  ])('%s is %d', async (text, value) => {
    expect((await read(withX(text)))[0].position[0]).toBe(value)
  })

  test.each([
    ['local n = {}\nfor i = 1, 3 do end', 'a.lua:2:1 a "for" loop cannot be used'],
    ['\r\n\r\n  while true do end', 'a.lua:3:3 a "while" loop'],
    ['\ros.exit()', 'a.lua:2:1 a call to "os.exit"'],
    [withX('math.sin(1)'), 'a.lua:1:22 a call to "math.sin"'],
    [LUA.replace('4, ledge', '4, legde'), 'a.lua:9:29 there is no variable "legde". Did you mean "ledge"?'],
    [LUA.replace('position', 'postion'), 'a.lua:6:13 node 1 has "postion". Did you mean "position"?'],
    [LUA.replace('adjacency', 'adjacancy'), 'a.lua:13:3 the graph has "adjacancy". Did you mean "adjacency"?'],
    [LUA.replace('0 } },', '0 } }'), /^a.lua:\d+:\d+ this is not Lua.*missing comma/],
    [LUA.replace('-20', '−20'), 'a.lua:11:26 "−" (U+2212)'],
    [LUA.replace('return', 'local graph ='), 'returns nothing'],
    ['@', 'a.lua:1:1 this is not Lua'],
    ['return 5', 'is 5, not a table'],
    [withEdges('{ 2, 7 }'), 'a.lua:2:20 node 1 has an edge to node 7, which does not exist'],
    [withEdges('[0] = { 1 }'), 'edges from node 0, which does not exist'],
    [withEdges('{ [2] = 1 }'), 'must be a plain list'],
    [withEdges('2'), 'adjacency[1] is 2, not a table'],
    [withX('1, 5'), 'exactly three numbers'],
    [withX('1/0'), 'x of node 1 is Infinity'],
    [withX('{} + 1'), '"+" needs a number, and has a table'],
    ['return { nodes = { [1.5] = {0,0,0} } }', 'a node is numbered 1.5'],
    ['return { nodes = { [9007199254740993] = {0,0,0} } }', 'up to 15 digits'],
    [`return ${'{'.repeat(50_000)}`, 'nested over 200'],
    [withX(`${'- '.repeat(50_000)}1`), 'nested over 200'],
    [`local s = "a"\n${'s = s .. s\n'.repeat(60)}`, 'a string of over'],
    [Buffer.alloc(2 ** 25 + 1, ' '), 'over 32 MiB'],
    ['', 'it is empty'],
  ])('mistake %# is named', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message)
  })

  test('a node written twice takes its last value, with a warning', async () => {
    const warnings = []
    const nodes = await read(LUA.replace('[6] =', '[6] = {1,1,1},\n[6] ='), (message) => warnings.push(message))
    expect([nodes, warnings]).toEqual([HALLS, ['a.lua:12:1 the key 6 is also set at a.lua:11:5. This one counts.']])
  })

  test('random edits give a graph or a problem with a place', async () => {
    const random = createRandom(1)
    const marks = '{}[]()=,.-"\'\\#~\n0xe<:é'
    for (let i = 0; i < 600; i++) {
      const at = Math.floor(random() * LUA.length)
      const text = LUA.slice(0, at) + marks[Math.floor(random() * marks.length)] + LUA.slice(at + (i % 4))
      const { data, problems } = await examineGraph(Buffer.from(text), 'a.lua')
      expect(data !== undefined || problems.some(({ level }) => level === 'error')).toBe(true)
      for (const { message } of problems) expect(message).toMatch(/^a\.lua:\d+:\d+ (?!.*nested)/)
    }
  })
})

describe('.nav', () => {
  test('a version 1 file still opens, is still what is written, and has zlib’s checksum', async () => {
    expect(await read(NAV)).toEqual(HALLS)
    expect(sealed(Buffer.from(writeNav(packNodes(HALLS))))).toEqual(NAV)
  })

  test('Lua to binary to graph loses nothing', async () => {
    const coordinate = fc.oneof(
      fc.double({ min: -1e15, max: 1e15, noNaN: true }),
      fc.float({ min: -1024, max: 1024, noNaN: true }),
      fc.integer().map((value) => value / 1000),
      fc.constant(-0),
    )
    const graphs = fc.uniqueArray(fc.oneof(fc.maxSafeInteger(), fc.integer({ min: -5, max: 400 }))).chain((ids) =>
      fc.tuple(
        ...ids
          .toSorted((a, b) => a - b)
          .map((id) =>
            fc.record({
              id: fc.constant(id),
              position: fc.tuple(coordinate, coordinate, coordinate),
              reachable: fc.array(fc.constantFrom(...ids)),
            }),
          ),
      ),
    )
    const property = fc.asyncProperty(graphs, async (nodes) => {
      const fromLua = await read(writeLuaGraph(packNodes(nodes)))
      expect(await read(writeNav(packNodes(fromLua)))).toEqual(nodes)
    })
    await fc.assert(property, { seed: 1, numRuns: 150 })
  })

  test('every cut and every flipped bit is refused', async () => {
    for (let at = 1; at < NAV.length; at++)
      await expect(read(NAV.subarray(0, at))).rejects.toThrow(`cut short at byte ${at}`)
    for (let bit = 0; bit < NAV.length * 8; bit++) {
      const bytes = Buffer.from(NAV)
      bytes[bit >> 3] ^= 1 << (bit & 7)
      await expect(read(bytes)).rejects.toThrow(bit < 64 ? 'magic number' : bit < 96 ? 'version' : /damaged|cut short/)
    }
  })

  test('a newer version is refused by its number', async () => {
    await expect(read(Buffer.from(NAV).fill(2, 8, 9))).rejects.toThrow(/version 2 .* Update Footlight/)
  })

  test('damage under a right checksum gives an error or a sound graph', async () => {
    const random = createRandom(2)
    for (let i = 0; i < 400; i++) {
      const bytes = Buffer.from(NAV)
      bytes[20 + Math.floor(random() * (NAV.length - 20))] = random() * 256
      const outcome = await read(sealed(bytes)).then(
        (nodes) =>
          unpackNodes(packNodes(nodes)).every(({ position }) => position.every(Number.isFinite)) ? 'sound' : '',
        ({ message }) => message,
      )
      expect(outcome).toMatch(/^sound|^it is damaged at byte/)
    }
  })
})

test.each([
  ['Lua', LUA],
  ['binary', NAV],
])('the asset reads %s by its content', async (_, content) => {
  const { value } = await NAV_GRAPH.load({
    url: '/halls',
    read: async () => new Uint8Array(Buffer.from(content)).buffer,
  })
  expect(new Graph(value).findPath(4, 6)).toMatchObject({ complete: false, nodes: [4, 5, 1] })
})
