import { spawnSync } from 'node:child_process'
import { linkSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { build } from 'vite'
import { describe, expect, test, vi } from 'vitest'
import { runCli } from '../src/cli/run-cli.js'
import { expectValid, filesIn, footlight, inspected, scratch, TRIANGLE } from './cli.js'

const CUT_SHORT = 'glTF\x02\0\0\0\x70\0\0\0'
const UNTEXTURED = {
  'a.obj': `mtllib a.mtl\no Sail\nvt 0 0\nusemtl cloth\n${TRIANGLE}`,
  'a.mtl': 'newmtl cloth\nKd 1 0 0\nmap_Kd gone.png',
}

describe('usage', () => {
  test.each([[[]], [['--help']], [['-h']], [['help']]])('%j lists the commands', async (args) => {
    expect(await footlight(...args)).toEqual({
      code: 0,
      err: '',
      out: expect.stringMatching(/inspect FILE.*convert IN OUT/s),
    })
  })

  test.each([[['inspect', '--help']], [['inspect', 'a', 'b', '--nope', '-h']], [['help', 'inspect']]])(
    '%j explains the command',
    async (args) => {
      expect(await footlight(...args)).toEqual({
        code: 0,
        err: '',
        out: expect.stringContaining('inspect FILE [--json]'),
      })
    },
  )

  test('--version is the package’s', async () => {
    expect((await footlight('--version')).out).toBe(`${JSON.parse(readFileSync('package.json', 'utf8')).version}\n`)
  })

  test.each([
    [['inpsect', 'a'], 'no command "inpsect". Did you mean "inspect"?'],
    [['constructor'], 'no command "constructor"'],
    [['--verison'], 'Did you mean "--version"?'],
    [['inspect', 'a', '--jsno'], 'Did you mean "--json"?'],
    [['inspect', 'a', '-json'], 'no option "-json". Did you mean "--json"?'],
    [['inspect', 'a', '--json=no'], '--json takes no value'],
    [['inspect'], 'inspect needs FILE'],
    [['convert', 'a', ''], 'convert needs OUT'],
    [['convert', 'a', 'b', 'c'], '"c" is one too many'],
  ])('%j is a mistake', async (args, message) => {
    expect(await footlight(...args)).toEqual({ code: 2, out: '', err: expect.stringContaining(message) })
  })
})

describe('inspect', () => {
  test('--json prints the one object, whatever the file is called', async () => {
    const name = 'my #1 100% módel.txt'
    expect(await inspected(scratch({ [name]: TRIANGLE })(name))).toEqual({
      kind: 'model',
      triangles: 1,
      bounds: { min: [0, 0, 0], max: [1, 2, 0] },
      bones: 0,
      clips: [],
    })
  })

  test('the summary has the size, the tree, the parts and the warnings', async () => {
    const { out, err } = await footlight('inspect', scratch(UNTEXTURED)('a.obj'))
    expect(err).toBe('')
    expect(out).toMatch(/OBJ model.*1 × 2 × 0 m.*Tree.*└─ Sail \(Mesh\).*Meshes\n {2}Sail +1 triangle/s)
    expect(out).toMatch(/Materials\n {2}cloth +#ff0000.*Warnings\n.*"gone.png"/s)
  })

  test('a name cannot steer the terminal', async () => {
    const name = 'a\x1b[2J\x9b\nb'
    const json = { asset: { version: '2.0' }, nodes: [{ name }], images: [] }
    const at = scratch({ 'a.gltf': JSON.stringify(json) })
    const texts = [(await footlight('inspect', at('a.gltf'))).out, (await footlight('inspect', at(name))).err]
    for (const text of texts) {
      expect(text).toContain('\\u001b')
      expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u)
    }
  })

  test.each([
    ['gone.fbx', 'there is no such file'],
    ['empty.x', 'it is empty'],
    ['notes.txt', 'it is not glTF'],
    ['cut.glb', 'cut short at byte 12'],
    ['folder', 'it is a folder'],
  ])('%s is a bad file', async (name, message) => {
    const at = scratch({ 'empty.x': '', 'notes.txt': 'Hello', 'cut.glb': CUT_SHORT, 'folder/a.obj': TRIANGLE })
    const { code, out, err } = await footlight('inspect', at(name), '--json')
    expect({ code, out }).toEqual({ code: 1, out: '' })
    expect(err).toContain(`Could not read "${at(name)}": `)
    expect(err).toContain(message)
  })
})

describe('converting a file', () => {
  test('makes missing folders, and takes a folder for OUT', async () => {
    const at = scratch({ 'a.obj': TRIANGLE })
    for (const to of ['deep/er/b.glb', 'deep', 'new/'])
      expect((await footlight('convert', at('a.obj'), at(to))).code).toBe(0)
    expect(filesIn(at())).toEqual(['a.obj', 'deep/a.glb', 'deep/er/b.glb', 'new/a.glb'])
  })

  test('a failure leaves the old output, and nothing else', async () => {
    const at = scratch({ 'bad.glb': CUT_SHORT, 'a.obj': TRIANGLE, 'old.glb': 'old', 'out/a.glb/keep': '' })
    expect((await footlight('convert', at('bad.glb'), at('old.glb'))).code).toBe(1)
    expect((await footlight('convert', at('a.obj'), at('out'))).err).toContain('cannot be written')
    expect((await footlight('convert', at('a.obj'), at('old.glb/a.glb'))).err).toContain('is a file, not a folder')
    expect(filesIn(at())).toEqual(['a.obj', 'bad.glb', 'old.glb', 'out/a.glb/keep'])
    expect(readFileSync(at('old.glb'), 'utf8')).toBe('old')
  })

  test('no way of naming an input overwrites it', async () => {
    const at = scratch({ 'a.glb': TRIANGLE, 'b.obj': `mtllib a.glb\n${TRIANGLE}` })
    symlinkSync(at(), at('link'), 'junction')
    linkSync(at('a.glb'), at('hard.glb'))
    const pairs = [...['a.glb', '', 'link/a.glb', 'hard.glb'].map((to) => ['a.glb', to]), ['b.obj', 'a.glb']]
    for (const [from, to] of pairs) {
      expect(await footlight('convert', at(from), at(to))).toMatchObject({
        code: 1,
        err: expect.stringContaining('is an input'),
      })
    }
    // What a shell makes of `convert *`.
    expect(await footlight('convert', at('a.glb'), at('b.obj'))).toMatchObject({
      code: 2,
      err: expect.stringContaining('.glb'),
    })
    expect(readFileSync(at('a.glb'), 'utf8')).toBe(TRIANGLE)
  })
})

describe('converting a folder', () => {
  test('keeps the layout, passes over what is no model, and goes on past a bad file', async () => {
    const others = {
      'in/._a.obj': '\0',
      'in/data.json': '{}',
      'in/notes.md': 'v 1.0\n',
      'in/node_modules/a.obj': TRIANGLE,
    }
    const at = scratch({ 'in/bad.fbx': 'oops', 'in/ships/b.OBJ': TRIANGLE, 'in/unnamed': TRIANGLE, ...others })
    symlinkSync(at('in'), at('in/ships/loop'), 'junction')
    const { code, out, err } = await footlight('convert', at('in'), at('out'))
    expect(code).toBe(1)
    expect(filesIn(at('out'))).toEqual(['ships/b.glb', 'unnamed.glb'])
    expect(out).toMatch(/^\[2\/3] .*b\.OBJ -> .*b\.glb.*\n\[3\/3] .*\nConverted 2 of 3 files\.\n$/)
    expect(err).toMatch(/^\[1\/3] Could not convert .*bad\.fbx.*\n\n1 failed:\n.*bad\.fbx\n$/)
  })

  test('files with one name each get an output, and a second run adds none', async () => {
    const names = ['a.obj', 'A.x', 'a.glb', 'a.obj.fbx', 'b.obj']
    const at = scratch(Object.fromEntries(names.map((name) => [name, TRIANGLE])))
    for (let run = 0; run < 2; run++) expect((await footlight('convert', at(), at('out'))).code).toBe(0)
    expect(filesIn(at('out'))).toEqual(['A.x.glb', 'a.glb', 'a.obj-2.glb', 'a.obj.glb', 'b.glb'])
  })

  test('an output that would land on another input fails', async () => {
    const at = scratch({ 'in/in/a.obj': TRIANGLE, 'in/a.glb': TRIANGLE })
    expect((await footlight('convert', at('in'), at())).err).toContain('is an input')
    expect(readFileSync(at('in/a.glb'), 'utf8')).toBe(TRIANGLE)
  })

  test.each([
    ['in', 'in', 2, 'the same folder'],
    ['in', 'all.glb', 2, 'OUT must be one too'],
    ['empty', 'out', 1, 'nothing to convert'],
  ])('%s into %s is refused', async (from, to, code, message) => {
    const at = scratch({ 'in/a.obj': TRIANGLE })
    mkdirSync(at('empty'))
    expect(await footlight('convert', at(from), at(to))).toEqual({
      code,
      out: '',
      err: expect.stringContaining(message),
    })
  })

  test('a terminal also sees the file in hand, on a line that is then erased', async () => {
    vi.stubEnv('TERM', 'xterm')
    const at = scratch({ 'in/a.obj': TRIANGLE })
    const writes = []
    const screen = { isTTY: true, columns: 20, write: (text) => writes.push(text) }
    await runCli(['convert', at('in'), at('out')], screen, screen)
    expect(writes.slice(1, 4)).toEqual([
      `\r\x1b[K${`[1/1] ${at('in/a.obj')}`.slice(0, 19)}`,
      '\r\x1b[K',
      expect.stringContaining('->'),
    ])
  })
})

test('as a program it loads no React, keeps warnings out of the JSON, and sets its exit code', async () => {
  const at = scratch({ ...UNTEXTURED, 'package.json': readFileSync('package.json') })
  symlinkSync(resolve('node_modules'), at('node_modules'), 'junction')
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    build: { ssr: 'drivers/bin.ts', outDir: at('dist'), target: 'es2022' },
  })
  // The chunks that it loads before any command asks for more.
  const loaded = new Set(['bin.js'])
  for (const name of loaded)
    output.find(({ fileName }) => fileName === name)?.imports.forEach((each) => loaded.add(each))
  expect([...loaded].filter((name) => /react/.test(name))).toEqual([])

  const run = (...args) => spawnSync(process.execPath, [at('dist/bin.js'), ...args], { cwd: at(), encoding: 'utf8' })
  const { stdout, stderr } = run('inspect', 'a.obj', '--json')
  expect(JSON.parse(stdout).triangles).toBe(1)
  expect(stderr).toContain('gone.png')
  expect(run('convert', 'a.obj', 'a.glb').status).toBe(0)
  await expectValid(readFileSync(at('a.glb')))
  expect(run('inspect', 'gone.x').status).toBe(1)

  const warn = (code) => `process.emitWarning('${code} is old', { code: '${code}' })`
  writeFileSync(at('parts.js'), `${warn('THREE_CJS_DEPRECATED')}; ${warn('OWN')}; export const components = {}`)
  const warnings = run('check', 'a.obj', '--components', 'parts.js').stderr
  expect([warnings.includes('OWN is old'), warnings.includes('THREE_CJS')]).toEqual([true, false])
})
