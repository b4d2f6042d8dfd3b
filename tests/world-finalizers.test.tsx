import { expect, onTestFinished, test, vi } from 'vitest'
import { untracked } from '../src/physics/untracked.js'
import { entry, playWorld, worldOf } from './world-files.js'

vi.mock(import('../src/physics/untracked.js'), { spy: true })

const SHAPES = ['box', 'sphere', 'cylinder', 'capsule', 'hull']
const PAIRS = 50

/** Fixed bodies of every shape, each with another that falls on it, while a level that never comes is near. */
async function dropBodies() {
  const pairs = Array.from({ length: PAIRS }, (_, i) => {
    const shape = SHAPES[i % SHAPES.length]
    return `<Actor shape="box" static="true" position="${i * 3} 0 0" body="${i % 2 ? shape : 'world'}"/>
      <Actor shape="box" position="${i * 3} 9 0" body="${shape}"/>`
  })
  const game = await playWorld(
    {
      'a.xml': `<level>${pairs.join('')}</level>`,
      'world.xml': worldOf(
        entry('a', 'a.xml', -40, 'loadWithin="0"'),
        entry('b', 'a.xml', 40, 'loadWithin="1" unloadBeyond="900"'),
      ),
    },
    { children: null },
  )
  const spies = ['register', 'unregister'].map((name) => vi.spyOn(FinalizationRegistry.prototype, name))
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()))
  await game.world.load('a')
  await game.step(20)
  return spies
}

test('a level’s bodies mount and fall with fewer records for finalizers than there are bodies', async () => {
  const [register] = await dropBodies()
  expect(register.mock.calls.length).toBeLessThan(PAIRS)
})

test('all that Rapier wraps in an untracked call is freed by its end, so no finalizer is missed', async () => {
  const counts = { wrapped: 0, left: 0 }
  vi.mocked(untracked).mockImplementation((call) => {
    // oxlint-disable-next-line typescript/unbound-method -- only their records are read
    const { register, unregister } = vi.mocked(FinalizationRegistry.prototype)
    for (const spy of [register, unregister]) spy.mockClear?.()
    const result = call()
    const freed = new Set(unregister.mock?.calls.map(([wrapper]) => wrapper))
    for (const [wrapper] of register.mock?.calls ?? []) counts[freed.has(wrapper) ? 'wrapped' : 'left']++
    return result
  })
  onTestFinished(() => vi.mocked(untracked).mockReset())
  await dropBodies()
  expect(counts.wrapped).toBeGreaterThan(2 * PAIRS * 14)
  expect(counts.left).toBe(0)
})

test('a call that throws leaves finalizers working', () => {
  const before = Object.getOwnPropertyDescriptor(FinalizationRegistry.prototype, 'register')
  expect(() => untracked(() => JSON.parse('{'))).toThrow(SyntaxError)
  expect(Object.getOwnPropertyDescriptor(FinalizationRegistry.prototype, 'register')).toEqual(before)
})
