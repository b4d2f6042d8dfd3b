import { spawnSync } from 'node:child_process'
import { transformWithOxc } from 'vite'
import { expect, test } from 'vitest'
import { bareFields } from '../scripts/shrink/bare-fields.js'
import { bareGlsl } from '../scripts/shrink/bare-glsl.js'
import { classMarks } from '../scripts/shrink/class-marks.js'
import { MappedScript } from '../scripts/shrink/mapped-script.js'
import { numbersOf, plainNumbers } from '../scripts/shrink/plain-numbers.js'
import { shortMembers } from '../scripts/shrink/short-members.js'
import { shortPrivates } from '../scripts/shrink/short-privates.js'
import { applyEdits } from '../scripts/shrink/syntax.js'
import { scratch } from './cli.js'

const run = (script) => import(`data:text/javascript,${encodeURIComponent(script)}`)
const after = (step, script, ...rest) => applyEdits(script, step(script, ...rest))

/** What a module exports as it was compiled, and with its private members shortened. */
async function bothWays(source, exported = ['Purse']) {
  const { code } = await transformWithOxc(source, 'sample.ts', { target: 'es2022' })
  return Promise.all([
    run(code),
    run(after(shortPrivates, code, source, 'sample.ts', classMarks([code], new Set(exported)))),
  ])
}

test('private members get short names, and the rest of a class keeps its names', async () => {
  const [long, short] = await bothWays(`
    export class Purse {
      $e = 'taken'
      private coins = 2
      private readonly double = () => this.coins * 2
      constructor(private readonly rate = 3) {}
      worth() {
        const { coins, rate: each } = this
        return [coins * each, this.spend(), [1].map(() => this.coins), this.double(), this.$e]
      }
      private spend() { return this.coins-- }
    }`)
  expect(new short.Purse().worth()).toEqual(new long.Purse().worth())
  expect(Object.keys(new short.Purse()).toSorted()).toEqual(['$e', '$i', '$n', '$t'])
  expect(Object.getOwnPropertyNames(short.Purse.prototype)).toEqual(['constructor', 'worth', '$o'])
})

test.each([
  ['another instance', 'return new Purse().coins'],
  ['a quoted name', `return this['coins']`],
  ['a computed name', `const name = 'coi' + 'ns'; return this[name]`],
  ['Object.assign', `Object.assign(this, JSON.parse('{"coins":5}')); return this.coins`],
  ['a spread', 'return { ...this }'],
  ['a rest pattern', 'const { ...all } = this; return all'],
  ['a test of its presence', `return 'coins' in this`],
  ['another this', `return (function () { return this.coins }).call(JSON.parse('{"coins":7}'))`],
])('a private field keeps its name when it is reached through %s', async (_, body) => {
  const [long, short] = await bothWays(`export class Purse { private coins = 2; read() { ${body} } }`)
  expect(new long.Purse().read()).toBeTruthy()
  expect(new short.Purse().read()).toEqual(new long.Purse().read())
})

test('a game may keep its own one-letter fields on an instance', async () => {
  const [, { Purse }] = await bothWays('export class Purse { private coins = 2; read() { return this.coins } }')
  const letters = Object.fromEntries(Array.from('abcdefghijklmnopqrstuvwxyz', (letter) => [letter, 0]))
  expect(Object.assign(new Purse(), letters).read()).toBe(2)
})

test('a class that no game is shown, and that has no relatives, gets bare letters', async () => {
  const source = `
    export class Lone { private coins = 2; e = 1; read() { return this.coins + this.e } }
    export class Base { private coins = 2; read() { return this.coins } }
    export class Child extends Base { e = 1 }
    export class Bag extends Map { private coins = 2 }`
  const [, { Lone, Child }] = await bothWays(source, [])
  expect(Object.keys(new Lone())).toEqual(['t', 'e'])
  expect([new Lone().read(), new Child().read()]).toEqual([3, 2])
  expect(classMarks([source.replaceAll('private ', '')], new Set())('Bag')).not.toBe('')
})

test('the private members of a class and of its bases stay apart', async () => {
  const [, { Grandchild }] = await bothWays(`
    class Base { private first = 1; base() { return this.first } }
    class Child extends Base { private second = 2; both() { return [this.base(), this.second] } }
    export class Grandchild extends Child { private third() { return 3 } all() { return [...this.both(), this.third()] } }`)
  expect(new Grandchild().all()).toEqual([1, 2, 3])
})

test('a base is followed through an import under another name, and past a namesake', () => {
  const markOf = classMarks(
    [
      `import { Mesh } from 'three'; export class Node extends Mesh {}`,
      `export class Node {}; export class Mid extends Node {}`,
      `import { Mid as Node } from './mid.js'; export class Leaf extends Node {}`,
      `export class Mixed extends mix(Object) {}`,
    ],
    new Set(),
  )
  expect(['Node', 'Mid', 'Leaf', 'Mixed'].map(markOf)).toEqual(['$', '$$', '$$$', undefined])
})

test('a listed member is renamed in every way of naming it, and a variable or a string is not', async () => {
  const script = `
    class Purse { coins = 2; #coins = 7; get worth() { return this.coins * this.#coins } static worth() { return 1 } }
    const coins = 'coins', given = { coins, worth() { return 3 }, [coins + 's']: 4 }
    const { coins: renamed, worth = 0 } = new Purse()
    export const keys = [Object.keys(given), Object.keys(new Purse())]
    export const values = [renamed, worth, given?.coins, given.worth(), Purse.worth(), { [coins]: 5 }[coins]]`
  const shortNames = new Map(Object.entries({ coins: 'Ee', worth: 'et' }))
  const [long, short] = await Promise.all([run(script), run(after(shortMembers, script, shortNames))])
  expect(short.values).toEqual(long.values)
  expect(short.keys).toEqual([[...shortNames.values(), 'coinss'], [shortNames.get('coins')]])
})

test('constant numbers are put where they are used, except where the name may mean something else', async () => {
  const other = 'export const FAR = 9, NEAR = -2; export let LOOSE = 1'
  const script = `
    import { FAR, NEAR as CLOSE, LOOSE } from 'data:text/javascript,${other}'
    export const SIZE = 4
    const LOW = -1, A = 1, B = 2, C = 3, D = 4, E = 5
    export { LOW }
    const hidden = [((A) => A)(0), (({ B }) => B)({ B: 0 }), (([C = 0]) => C)([]), ((...D) => D)(), (() => { const E = 0; return E })()]
    export const values = [hidden, A + B + C + D + E, { SIZE, FAR: CLOSE }, { SIZE: 7 }.SIZE, 2 ** -LOW, LOW ** 2, SIZE.toFixed(1), FAR + LOOSE]`
  const plain = after(plainNumbers, script, () => numbersOf(other))
  expect({ ...(await run(plain)) }).toEqual({ ...(await run(script)) })
  expect(
    plain
      .split('values')[1]
      .replace(/\/\*.*?\*\//g, '')
      .match(/\b(SIZE|FAR|CLOSE|LOW|LOOSE)\b(?!:)/g),
  ).toEqual(['SIZE', 'LOOSE'])
})

test('a field that the constructor sets first loses its declaration, and no other does', async () => {
  const source = `
    export class Purse { late?: number; twice: number; constructor(readonly rate: number) { this.twice = rate * 2 } }
    class Base { set rate(_) { throw new Error('set') } }
    export class Child extends Base { constructor(readonly rate: number) { super() } }`
  const { code } = await transformWithOxc(source, 'sample.ts', { target: 'es2022' })
  const [long, short] = await Promise.all([run(code), run(after(bareFields, code))])
  expect({ ...new short.Purse(3) }).toStrictEqual({ ...new long.Purse(3) })
  expect(new short.Child(3).rate).toBe(3)
  expect(after(bareFields, code).match(/\/\* \w+ \*\//g)).toEqual(['/* rate */'])
})

test('GLSL loses its comments and indentation, and other text does not', async () => {
  const script = [
    'const mark = "// mark"',
    'export const glsl = /* glsl */ `',
    '  float a = 1.0; // one',
    '  // at most ${2} of them',
    '  ${mark}',
    '  // gone',
    '  a += ${3}.0;`',
    'export const text = `see',
    '  https://example.test',
    '`',
  ].join('\n')
  const { glsl, text } = await run(after(bareGlsl, script))
  expect(glsl.split('\n')).toEqual(['', 'float a = 1.0;', '// at most 2 of them', '// mark', '', 'a += 3.0;'])
  expect(text).toBe('see\n  https://example.test\n')
})

test('GLSL loses its padding, and a macro keeps the space before its body', async () => {
  const script = 'export const glsl = /* glsl */ `#define B ( a * - 2.0 )\nb = max( B, a - - 1.0 );`'
  expect((await run(after(bareGlsl, script))).glsl).toBe('#define B (a * - 2.0)\nb = max(B,a - - 1.0);')
})

test('after every step, Node gives the places and the names of the TypeScript in a stack trace', async () => {
  const source = [
    'interface Rate { each: number }',
    'const MOST = 12',
    'export class Purse {',
    '  constructor(private readonly rate: Rate) {}',
    '  private overspend(glsl: string): never {',
    '    const total: number = this.rate.each * MOST; throw new Error(`é${total} ${glsl.length}`)',
    '  }',
    '  withdraw(): void {',
    '    const glsl = /* glsl */ `',
    '      float a = 1.0; // one',
    '      a += ${MOST}.0;`; this.overspend(glsl)',
    '  }',
    '}',
    'new Purse({ each: MOST }).withdraw()',
  ]
  const { code, map } = await transformWithOxc(source.join('\n'), 'sample.ts', { target: 'es2022', sourcemap: true })
  const file = scratch({
    'sample.mjs': `${code}\n//# sourceMappingURL=sample.mjs.map`,
    'sample.mjs.map': JSON.stringify(map),
  })('sample.mjs')
  const script = new MappedScript(file)
  // Oxc drops the mark, which tsc keeps.
  const start = script.text.lastIndexOf('`', script.text.indexOf('float'))
  script.edit([{ start, end: start, text: '/* glsl */ ' }])
  script.edit(bareGlsl(script.text))
  script.edit(shortPrivates(script.text, source.join('\n'), 'sample.ts', () => '$'))
  script.edit(plainNumbers(script.text, () => undefined))
  script.edit(bareFields(script.text))
  script.edit(shortMembers(script.text, new Map(Object.entries({ each: 'Ee', withdraw: 'et' }))))
  script.save()
  expect(script.text).not.toMatch(/\.(overspend|withdraw|each|rate)\b|\/\/ one/)

  const placeOf = (text) => {
    const line = source.findLastIndex((each) => each.includes(text))
    return `${line + 1}:${source[line].indexOf(text) + 1}`
  }
  const { stderr } = spawnSync(process.execPath, ['--enable-source-maps', file], { encoding: 'utf8' })
  const frames = [...stderr.matchAll(/at (?:\w+\.)?(\S+) \(.*sample\.ts:(\d+:\d+)/g)].map(([, ...frame]) => frame)
  expect(frames).toEqual([
    ['overspend', placeOf('new Error')],
    ['withdraw', placeOf('overspend(glsl)')],
    ['<anonymous>', placeOf('withdraw()')],
  ])
})
