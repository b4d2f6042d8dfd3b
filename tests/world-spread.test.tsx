import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { readLevel } from '../src/level/read-level.js'
import { Pacer } from '../src/level/streaming/pacer.js'
import { readInPieces } from '../src/level/streaming/read-in-pieces.js'
import { Supplies } from '../src/level/streaming/supplies.js'
import { Assets } from '../src/assets/assets.js'
import { Precompiler } from '../src/render/precompiler.js'
import { logged } from './play.js'
import { delay, entry, HALLS, playWorld, worldOf } from './world-files.js'

function expectSameInPieces(text) {
  const bytes = Buffer.from(text)
  const steps = readInPieces(bytes, { file: 'a' })
  let [step, yields] = [steps.next(), 0]
  for (; !step.done; step = steps.next()) yields++
  const { tree, problems, settings } = readLevel(bytes, { file: 'a' })
  expect([step.value.tree, step.value.problems, step.value.settings?.keys]).toEqual([tree, problems, settings?.keys])
  return yields
}

const post = (i) => `<Actor tags="post" static="true" shape="box" size="0.1" position="9 ${i} 9"/>`
const posts = (count) => Array.from({ length: count }, (_, i) => post(i))

test('the children of one element are parsed in pieces', () => {
  fc.assert(
    fc.property(fc.integer({ min: 60, max: 200 }), fc.constantFrom('', '\n', '\r\n\t'), (count, gap) => {
      const many = posts(count).join(gap)
      const text = `<level><NavMesh\n name="a">${many}<Lightmap><Actor>${many}</Actor>${many}</Lightmap></NavMesh></level>`
      expect(expectSameInPieces(text)).toBeGreaterThan(text.length / 2000)
    }),
    { seed: 1, numRuns: 3 },
  )
})

test.each(['', '{actor}=again.x |', 'nonsense', '{actorscale}+=1 |'])(
  'scene settings are read in pieces, with %j',
  (bad) => {
    const rows = Array.from({ length: 200 }, (_, i) => `{actor}${i ? '+' : ''}=a${i}.x | {actorpos}+=${i},0,1 | // é`)
    const yields = expectSameInPieces([...rows, bad, '{lighttype}=omni |'].join('\r\n'))
    if (!bad) expect(yields).toBeGreaterThan(200)
  },
)

const far = (text, more = {}) => ({
  ...HALLS,
  ...more,
  'far.xml': text,
  'world.xml': worldOf(entry('hall', 'hall.xml', 0), entry('far', 'far.xml', -60)),
})

test.each(['NavMesh', 'Lightmap'])(
  'the children of a <%s> come and go 12 at a time, and are measured whole',
  async (type) => {
    const floor = '<Actor static="true" shape="box" size="4 1 4"/>'
    const quick = type === 'Lightmap' ? ' src="none.lightmap"' : ''
    const game = await playWorld(
      far(`<level><${type} name="group"${quick}>${posts(40).join('')}${floor}</${type}></level>`),
    )
    const { engine } = game
    const counts = []
    const statuses = new Set()
    const pacer = engine.system(Pacer)
    const perform = pacer.perform.bind(pacer)
    vi.spyOn(pacer, 'perform').mockImplementation((work) => {
      counts.push(engine.stats.actors)
      if (Math.max(...counts) < counts[0] + 41) statuses.add(engine.find('far/group')?.state)
      return perform(work)
    })
    await game.world.load('far')
    await game.step(1)
    if (type === 'NavMesh') expect(engine.find('far/group').closestPoint([0, 1, -60]).z).toBeCloseTo(-60)
    await game.world.unload('far')
    await game.step(1)
    expect(Math.max(...counts) - counts[0]).toBe(41)
    expect(Math.max(...counts.slice(1).map((count, i) => Math.abs(count - counts[i])))).toBe(12)
    expect(statuses).not.toContain('ready')
    expect(logged(game).filter((line) => !JSON.stringify(line).includes('none.lightmap'))).toEqual([])
  },
)

test.each([
  { level: 'is only in range', z: -35, hurries: false },
  { level: 'is the nearest', z: -45, hurries: true },
  { level: 'has been called for', z: 0, called: true, hurries: true },
])('whether streaming hurries for a level that $level', async ({ z, called, hurries }) => {
  const levels = [entry('hall', 'hall.xml', 0, ''), entry('far', 'far.xml', -80, 'loadWithin="50"')]
  const game = await playWorld({ ...HALLS, 'far.xml': '<level/>', 'world.xml': worldOf(...levels) }, { children: null })
  const arrive = delay(game, 'far.xml')
  const hurry = vi.spyOn(game.engine.system(Pacer), 'hurry')
  game.camera.position.set(0, 0, z)
  if (called) void game.world.load('far')
  game.engine.step(3)
  expect([game.states().far, hurry.mock.calls.length > 0]).toEqual(['loading', hurries])
  arrive()
  await game.step(1)
  hurry.mockClear()
  await game.step(2)
  expect(hurry).not.toHaveBeenCalled()
})

test("a level's fetch waits for its share of a frame", async () => {
  const game = await playWorld(far('<level/>'))
  const { engine } = game
  const read = vi.spyOn(engine.host, 'read')
  let giveTurn
  engine.system(Assets).pace = async (stage) => {
    await new Promise((resolve) => (giveTurn = resolve))
    return stage()
  }
  const loaded = game.world.load('far')
  await vi.waitFor(() => expect(giveTurn).toBeDefined())
  expect(read).not.toHaveBeenCalled()
  giveTurn()
  expect([await loaded, read.mock.calls.length]).toEqual([true, 1])
})

test('each model is read in stages, and its parsing is large work', async () => {
  const obj = ['a', 'b', 'c'].map((name) => `o ${name}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n`).join('')
  const files = { 'a.obj': obj, 'b.glb': readFileSync('stories/public/guard.glb') }
  const game = await playWorld(far('<level/>', files))
  const { MODEL } = await import('../src/assets/model-asset.js')
  const assets = game.engine.system(Assets)
  const stagesOf = async (url) => {
    const stages = []
    assets.pace = async (stage, large = false) => (stages.push(large), stage())
    assets.acquire(MODEL, url)
    await game.engine.loaded()
    return stages
  }
  expect(await stagesOf('/a.obj')).toEqual([true, false, false, false, false])
  const stages = await stagesOf('/b.glb')
  expect([stages[0], stages.length > 10]).toEqual([true, true])
})

test('what an emitter draws stays out of the picture until its turn to compile', async () => {
  const game = await playWorld()
  const { engine } = game
  const compiled = []
  vi.spyOn(engine.system(Precompiler), 'compile').mockImplementation(
    async ({ material }) => void compiled.push(material),
  )
  const turns = []
  vi.spyOn(engine.system(Pacer), 'perform').mockImplementation(
    (work) => new Promise((done) => turns.push(() => done(work()))),
  )
  const renderer = { properties: { has: () => false } }
  const done = new Supplies({ renderer, scene: engine.scene, system: (type) => engine.system(type) }).catchUp()
  const { material } = swarmOf(engine.scene)
  expect([material.visible, compiled.length]).toEqual([false, 0])
  for (let count = 1; turns.length > 0; count++) {
    turns.shift()()
    await new Promise((resolve) => setImmediate(resolve))
    expect(compiled.length).toBe(count)
  }
  await done
  expect([material.visible, compiled.includes(material)]).toEqual([true, true])
})

function swarmOf(scene) {
  const swarms = []
  scene.traverse((object) => object.material && object.name.endsWith(' particles') && swarms.push(object))
  return swarms[0]
}
