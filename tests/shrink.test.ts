import { transformWithOxc } from 'vite'
import { expect, test } from 'vitest'
import { bareGlsl } from '../scripts/shrink/bare-glsl.js'
import { shortFields } from '../scripts/shrink/short-fields.js'

const run = (script) => import(`data:text/javascript,${encodeURIComponent(script)}`)

/** What a module exports as it was compiled, and with its fields shortened. */
async function bothWays(source) {
  const { code } = await transformWithOxc(source, 'sample.ts', { target: 'es2022' })
  return Promise.all([run(code), run(shortFields(code, source, 'sample.ts'))])
}

test('private fields get short names, and the rest of a class keeps its names', async () => {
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
  expect(Object.keys(new short.Purse()).toSorted()).toEqual(['$e', '$n', '$t', 'double'])
  expect(short.Purse.prototype).toHaveProperty('spend')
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

test('the private fields of a class and of its base stay apart', async () => {
  const [, { Child }] = await bothWays(`
    class Base { private first = 1; base() { return this.first } }
    export class Child extends Base { private second = 2; both() { return [this.base(), this.second] } }`)
  expect(new Child().both()).toEqual([1, 2])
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
  const { glsl, text } = await run(bareGlsl(script))
  expect(glsl.split('\n')).toEqual(['', 'float a = 1.0;', '// at most 2 of them', '// mark', '', 'a += 3.0;'])
  expect(text).toBe('see\n  https://example.test\n')
})
