import { Actor, Hud, useSaved, useTick, useWorld, World } from 'footlight'
import { Physics } from 'footlight/physics'
import { StrictMode } from 'react'
import { Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { logged, play, quiet } from './play.js'
import { crowded, delay, entry, folderOf, HALL, HALLS, Player, playWorld, poses, worldOf } from './world-files.js'

test('the first levels are there before tick 0, and the next after one step', async () => {
  const game = await playWorld()
  expect([game.engine.tick, game.states()]).toEqual([0, { hall: 'loaded', 'far-hall': 'unloaded' }])
  expect(game.actor('crate')).toBe(game.actor('hall/crate'))
  await game.go(-55)
  expect(game.states()).toEqual({ hall: 'unloaded', 'far-hall': 'loaded' })
  expect(game.actor('far-hall/crate').getWorldPosition(new Vector3()).z).toBeCloseTo(-63)
  expect(game.engine.find('hall/crate')).toBeUndefined()
  expect(logged(game)).toEqual([])
})

test('a level loads within one distance of the camera and stays until the other', async () => {
  const game = await playWorld(HALLS, { children: null })
  const seen = []
  for (const distance of [26, 24, 30, 34, 36, 30, 26, 24]) {
    game.camera.position.set(0, 0, distance - 60)
    await game.step(1)
    seen.push(game.states()['far-hall'] === 'loaded')
  }
  expect(seen).toEqual([false, true, true, true, false, false, false, true])
})

test('a level with no distances is always there, and a moved world measures from where it is', async () => {
  const files = { ...HALLS, 'world.xml': worldOf(entry('sky', 'hall.xml', 900, ''), entry('hall', 'hall.xml', -100)) }
  const game = await playWorld(files, { props: { position: [0, 0, 100] } })
  expect(game.states()).toEqual({ sky: 'loaded', hall: 'loaded' })
})

test('commands outrank distance until they are released, and need no tick', async () => {
  const game = await playWorld()
  expect(await game.world.load('far-hall')).toBe(true)
  expect(await game.world.unload('hall')).toBe(true)
  await game.step(5)
  expect(game.states()).toEqual({ hall: 'unloaded', 'far-hall': 'loaded' })
  game.world.release('hall')
  game.world.release('far-hall')
  await game.step(0)
  expect(game.states()).toEqual({ hall: 'loaded', 'far-hall': 'unloaded' })
  expect(() => game.world.load('far-hal')).toThrow('Did you mean "far-hall"?')
  const calledOff = game.world.load('far-hall')
  game.world.release('far-hall')
  expect(await calledOff).toBe(false)
})

test('useWorld shows each state in a HUD, and the callbacks hear of them', async () => {
  const seen = new Set()
  function Chart() {
    const state = useWorld().levels.find(({ name }) => name === 'far-hall')?.state
    if (state) seen.add(state)
    return null
  }
  const heard = []
  const props = { onLevelLoad: (name) => heard.push(`+${name}`), onLevelUnload: (name) => heard.push(`-${name}`) }
  const children = [
    <Player key="player" />,
    <Hud key="hud">
      <Chart />
    </Hud>,
  ]
  const game = await playWorld(HALLS, { props, children })
  await game.go(-55)
  await game.go(0)
  expect([...seen]).toEqual(['unloaded', 'loading', 'loaded', 'unloading'])
  expect(heard).toEqual(['+hall', '+far-hall', '-hall', '+hall', '-far-hall'])
})

test('a large level comes and goes a few nodes at a time, with what moves last', async () => {
  const grouped = crowded(100).replace(/(<level.*>)([^]*)(<\/level>)/, '$1<Actor name="all">$2</Actor>$3')
  const game = await playWorld({ ...HALLS, 'hall.xml': grouped })
  const { engine } = game
  const { host } = engine
  const counts = [engine.stats.actors]
  const commit = host.commit.bind(host)
  host.commit = (work) => {
    commit(work)
    counts.push(engine.stats.actors)
    for (const level of ['hall', 'far-hall']) if (engine.find(`${level}/crate`)) engine.actor(`${level}/floor`)
  }
  await game.go(-55)
  expect(counts.at(-1)).toBe(counts[0])
  expect(Math.max(...counts.slice(1).map((count, i) => Math.abs(count - counts[i])))).toBeLessThanOrEqual(13)
  expect(logged(game)).toEqual([])
})

test('levels share a file while both are there, and leave nothing behind', async () => {
  const game = await playWorld()
  await game.step(1)
  const live = () =>
    game.engine.heaps
      .dump()
      .map((each) => JSON.stringify(each))
      .toSorted()
  const before = [live(), game.engine.tasks.list().length]
  const read = vi.spyOn(game.engine.host, 'read')
  await game.world.load('far-hall')
  expect(read).not.toHaveBeenCalled()
  expect(game.engine.heaps.names.filter((name) => name.includes('far-hall'))).toHaveLength(1)
  await game.step(1)
  await game.world.unload('far-hall')
  await game.step(1)
  expect([live(), game.engine.tasks.list().length]).toEqual(before)
  expect(game.engine.heaps.names.filter((name) => name.includes('far-hall'))).toEqual([])
})

test.each([true, false])(
  'with remember %s, what was moved and saved in a level decides how it comes back',
  async (remember) => {
    function Spawner() {
      const [count, setCount] = useSaved('count', 0)
      useTick(() => count < 3 && setCount(count + 1))
      return Array.from({ length: count }, (_, i) => <Actor key={i} name={`spawn-${i}`} />)
    }
    const files = { ...HALLS, 'hall.xml': HALL.replace('</level>', '<Spawner/></level>') }
    const game = await playWorld(files, { props: { remember, components: { Spawner } } })
    await game.step(1)
    game.actor('crate').body.teleport([6, 0.5, 6])
    await game.step(30)
    await game.go(-55, 5)
    await game.go(0)
    expect(game.actor('hall/crate').position.x).toBeCloseTo(remember ? 6 : 0)
    expect(game.engine.find('hall/spawn-2') !== undefined).toBe(remember)
    await game.step(20)
    expect(game.actor('hall/crate').position.x).toBeCloseTo(remember ? 6 : 0)
  },
)

test.each([
  ['is missing', undefined, 'there is no file'],
  ['is not well formed', '<level>\n<Actor></level>', 'far.xml:2:'],
  ['throws', '<level><Actor name="bit"/><Bomb/></level>', 'boom'],
])('a level that %s is reported, the rest plays on, and a retry brings it in', async (_, text, message) => {
  const consoleError = vi.spyOn(console, 'error').mockImplementation(() => {})
  vi.stubGlobal('reportError', () => {})
  const Bomb = () => {
    throw new Error('boom')
  }
  const onLevelError = vi.fn()
  const world = worldOf(entry('hall', 'hall.xml', 0), entry('far', 'far.xml', -40))
  const files = { ...HALLS, 'world.xml': world, ...(text && { 'far.xml': text }) }
  const game = quiet(await playWorld(files, { props: { onLevelError, components: { Bomb } } }))
  await game.go(-20, 60)
  expect(game.states()).toEqual({ hall: 'loaded', far: 'failed' })
  expect(logged(game)).toEqual([expect.stringContaining(message)])
  expect(onLevelError.mock.calls).toEqual([['far', game.world.levels[1].error]])
  expect(game.actor('hall/crate').position.y).toBeCloseTo(0.5, 1)
  game.write('far.xml', HALL)
  game.world.retry('far')
  await game.step(0)
  expect(game.world.levels[1]).toEqual({ name: 'far', position: [0, 0, -40], state: 'loaded', progress: 1 })
  consoleError.mockRestore()
  vi.unstubAllGlobals()
})

test('a world whose own file fails holds the player, and can be retried', async () => {
  const consoleError = vi.spyOn(console, 'error').mockImplementation(() => {})
  const game = await playWorld({ ...HALLS, 'world.xml': '<world><levl/></world>' })
  consoleError.mockRestore()
  expect(logged(game)).toEqual([expect.stringContaining('world.xml:1:8')])
  await game.step(30)
  game.write('world.xml', HALLS['world.xml'])
  game.world.retry()
  await game.step(30)
  expect(game.states().hall).toBe('loaded')
  expect(game.actor('player').position.y).toBeCloseTo(0, 1)
})

test('a run is the same at any frame rate, whichever file comes first', async () => {
  const world = worldOf(entry('hall', 'hall.xml', 0), entry('a', 'a.xml', -59), entry('b', 'b.xml', -60))
  const run = async (frameRate, late) => {
    const game = await playWorld({ ...HALLS, 'world.xml': world, 'a.xml': crowded(40), 'b.xml': HALL }, { frameRate })
    const arrive = delay(game, late)
    setTimeout(() => arrive(), 20)
    await game.go(-55, 90)
    return [poses(game, 'a/crate', 'b/crate', 'player'), game.world.children.map(({ name }) => name)]
  }
  expect(await run(144, 'a.xml')).toEqual(await run(24, 'b.xml'))
})

test('a world can come, change and go in the middle of a game, in StrictMode', async () => {
  const { assets } = folderOf({ ...HALLS, 'other.xml': worldOf(entry('hall', 'hall.xml', 3)) })
  const scene = (src) => (
    <StrictMode>
      <Physics>{src && <World src={src} />}</Physics>
    </StrictMode>
  )
  const game = await play(scene(), { assets })
  await game.rerender(scene('/world.xml'))
  const crate = game.actor('hall/crate')
  await game.rerender(scene('/other.xml'))
  expect(game.actor('hall/crate')).not.toBe(crate)
  expect(game.actor('hall').position.z).toBe(3)
  await game.rerender(scene())
  expect([game.engine.stats.actors, game.engine.log.entries]).toEqual([0, []])
})
