import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Actor, Light, useEngine, useMessage, useSaved, useTick } from 'footlight'
import { useRef } from 'react'
import { expect, onTestFinished, test } from 'vitest'
import { all, corner, floor, map } from './lightmap-scene.js'
import { logged, play, quiet } from './play.js'
import { entry, playWorld, worldOf } from './world-files.js'

test('a saved bake loads, and one that no longer matches says so', async () => {
  const assets = mkdtempSync(join(tmpdir(), 'footlight-'))
  onTestFinished(() => rmSync(assets, { recursive: true }))
  const first = await play(corner({ onBaked: (baked) => writeFileSync(join(assets, 'a.lightmap'), baked.toBytes()) }))
  const game = quiet(await play(corner({ src: '/a.lightmap' }), { assets }))
  expect(game.actor('map').sample([0, 0, 1])).toEqual(first.actor('map').sample([0, 0, 1]))
  for (const [what, change] of Object.entries({ 'static actors': { x: 1.1 }, lights: { intensity: 11 } })) {
    await game.rerender(null)
    await game.rerender(corner({ src: '/a.lightmap' }, change))
    expect(logged(game).at(-1)).toMatch(
      new RegExp(`"/a.lightmap" no longer matches .* whose ${what} have changed.*bake it again`),
    )
    expect(game.actor('map').state).toBe('live')
  }
  await game.rerender(corner({ src: '/missing.lightmap' }))
  expect(logged(game).at(-1)).toMatch(/Could not load the lightmap "\/missing.lightmap"/)
})

test('a saved bake fits lights that ticks have dimmed or tinted while its file was on its way', async () => {
  function Dusk({ rate }) {
    const light = useRef(null)
    useTick(() => {
      light.current.intensity *= rate
      light.current.color.b /= 2
    })
    return map(
      all(
        floor,
        <Actor static shape="box" position={[1, 0.5, 0]} />,
        <Light name="lamp" ref={light} position={[-1, 2, 0]} intensity={10} />,
      ),
      { src: '/version-1.lightmap' },
    )
  }
  const game = await play(null, { assets: 'tests/lightmaps' })
  for (const rate of [0.5, 0]) {
    await game.rerender(null)
    const mounting = game.rerender(<Dusk rate={rate} />)
    game.engine.step(2)
    await mounting
    const { intensity, color } = game.actor('lamp')
    expect([game.actor('map').state, intensity, color.b, logged(game)]).toEqual(['baked', 10 * rate ** 2, 0.25, []])
  }
})

test('a saved bake fits a light that a tick has hidden while its file was on its way', async () => {
  function Blackout() {
    const engine = useEngine()
    useTick(() => void (engine.actor('lamp').visible = false))
    return corner({ src: '/version-1.lightmap' })
  }
  const game = await play(null, { assets: 'tests/lightmaps' })
  const mounting = game.rerender(<Blackout />)
  game.engine.step(2)
  await mounting
  expect([game.actor('map').state, game.actor('lamp').visible, logged(game)]).toEqual(['baked', false, []])
})

/** The scene of `corner` as the one level of a world, with this element for its lamp. */
const playStreamed = (lamp, components) =>
  playWorld(
    {
      'corner.lightmap': readFileSync('tests/lightmaps/version-1.lightmap'),
      'corner.xml': `<level version="1">
        <Lightmap name="map" src="corner.lightmap">
          <Actor static="true" shape="plane" size="6 1 6"/>
          <Actor static="true" shape="box" position="1 0.5 0"/>
          ${lamp}
        </Lightmap>
      </level>`,
      'world.xml': worldOf(entry('corner', 'corner.xml', 0)),
    },
    { props: { components } },
  )

async function leaveAndReturn(game) {
  await game.go(100)
  expect(game.states()).toEqual({ corner: 'unloaded' })
  await game.go(5, 2)
}

test('a level of a world comes back with its saved bake, though it remembers a light as hidden', async () => {
  const game = await playStreamed('<Light name="lamp" position="-1 2 0" intensity="10"/>')
  game.actor('lamp').visible = false
  await leaveAndReturn(game)
  expect([game.actor('map').state, game.actor('lamp').visible, logged(game)]).toEqual(['baked', false, []])
})

test.each([
  ['in a tick keeps its saved bake', true, 'baked', []],
  ['by its prop is told to do it in a tick', false, 'live', [expect.stringMatching(/dims a light.* in a tick/)]],
])('a level that comes back with a light that it dims %s', async (_, inTick, state, errors) => {
  function Lamp() {
    const [intensity, setIntensity] = useSaved('intensity', 10)
    const light = useRef(null)
    useMessage('dusk', () => setIntensity(4))
    useTick(() => void (light.current.intensity = intensity))
    return <Light name="lamp" ref={light} position={[-1, 2, 0]} intensity={inTick ? 10 : intensity} />
  }
  const game = quiet(await playStreamed('<Lamp/>', { Lamp }))
  game.engine.journal.post('dusk')
  await game.step(2)
  await leaveAndReturn(game)
  expect([game.actor('map').state, game.actor('lamp').intensity, logged(game)]).toEqual([state, 4, errors])
})

test('a change to a baked actor falls back to live light until bake() is called, and unmounting frees all', async () => {
  const game = quiet(await play(corner()))
  await game.rerender(corner({}, { x: 2 }))
  await game.step(1)
  expect(logged(game, 'warn')).toEqual([expect.stringMatching(/<Actor name="block"> has changed\. Call bake\(\)/)])
  expect(game.actor('map').state).toBe('live')
  game.actor('map').bake()
  await game.engine.loaded()
  expect(game.actor('map').sample([2.9, 0, 0]).direct.r).toBe(0)
  await game.rerender(null)
  expect(game.engine.heaps.dump().filter(({ heap }) => heap === 'scene')).toEqual([])
})

/** The scene of `corner`, whose parts come and go by saved state. */
async function playSaved(props, first = {}) {
  let set
  function Scene() {
    const [{ block = true, lamp = true, intensity = 10, extra = false }, setState] = useSaved('corner', first)
    set = setState
    return map(
      all(
        floor,
        block && <Actor static shape="box" position={[1, 0.5, 0]} />,
        lamp && <Light position={[-1, 2, 0]} intensity={intensity} />,
        extra && <Actor static shape="sphere" position={[-2, 0.5, 2]} />,
      ),
      { texelDensity: 3, ...props },
    )
  }
  const game = quiet(await play(null, { assets: 'tests/lightmaps' }))
  await game.rerender(<Scene />)
  const picture = () => [game.actor('map').state, game.actor('map').sample([2, 0, 0])]
  const change = async (state) => {
    game.engine.host.commit(() => set(state))
    await game.step(1)
    return { save: await game.engine.save(), picture: picture() }
  }
  const load = async ({ save }) => {
    await game.engine.load(save)
    await game.step(1)
    return picture()
  }
  return { game, change, load }
}

test.each([{}, { src: '/version-1.lightmap' }])('a load shows the bake that its game did, with %o', async (props) => {
  const { game, change, load } = await playSaved(props)
  const saves = []
  for (const state of [{}, { intensity: 6, extra: true }, { block: false }, { lamp: false }])
    saves.push(await change(state))
  expect(saves.map(({ picture }) => picture[0])).toEqual(['baked', 'baked', 'live', 'live'])
  for (const i of [0, 2, 1, 3, 1, 0]) expect(await load(saves[i])).toEqual(saves[i].picture)

  await change({ block: false })
  game.actor('map').bake()
  await game.engine.loaded()
  const rebaked = await change({ block: false })
  expect(rebaked.picture).not.toEqual(saves[0].picture)
  for (const each of [saves[0], rebaked, saves[1]]) expect(await load(each)).toEqual(each.picture)
  await game.rerender(null)
  expect(game.engine.heaps.dump().filter(({ heap }) => heap === 'scene')).toEqual([])
})

test('a saved bake that did not match at the start is shown by a load that it matches', async () => {
  const src = '/version-1.lightmap'
  const whole = await (await playSaved({ src })).change({})
  const { game, load } = await playSaved({ src }, { block: false })
  expect(game.actor('map').state).toBe('live')
  expect(await load(whole)).toEqual(whole.picture)
})

test.each([true, false])('a sun that was baked with shadow=%s makes the bake stale when that changes', async (was) => {
  const scene = (shadow) => map(all(floor, <Light name="sun" type="sun" shadow={shadow} />), { texelDensity: 1 })
  const game = quiet(await play(scene(was)))
  await game.step(1)
  expect(game.actor('map').state).toBe('baked')
  // Only a light whose direct light is in the atlas may be dimmed by it.
  expect(game.actor('sun').source.marks.y > 0).toBe(!was)
  await game.rerender(scene(!was))
  await game.step(1)
  expect(logged(game, 'warn')).toEqual([expect.stringMatching(/<Light name="sun"> has changed its shadow prop/)])
  expect(game.actor('map').state).toBe('live')
})

const lamps = (a, b, shared) =>
  map(
    all(
      floor,
      <Light name="a" position={[-2, 1, 0]} intensity={10} range={5} {...shared} {...a} />,
      <Light name="b" position={[2, 1, 0]} intensity={100} range={5} {...shared} {...b} />,
    ),
    { texelDensity: 1 },
  )

test.each([{ intensity: 0 }, { visible: false }, { intensity: 20 }, { intensity: 500 }])(
  'a baked light that is given %o beside another is named once',
  async (change) => {
    const game = quiet(await play(lamps()))
    for (const b of [change, {}, change]) {
      await game.rerender(lamps({}, b))
      await game.step(2)
    }
    expect(logged(game, 'warn')).toEqual([
      expect.stringMatching(/^<Light name="b"> is off, .* <Light name="a"> is not.*out of the <Lightmap>/),
    ])
    expect(game.actor('map').state).toBe('baked')
  },
)

test.each([
  ['flicker', {}, { flicker: { amount: 1, speed: 30 } }, {}],
  ['a small change', { intensity: 5 }, {}, {}],
  ['dimming all together', { intensity: 0.1 }, { intensity: 1 }, {}],
  ['turning all off', { intensity: 0 }, { intensity: 0 }, {}],
  ['turning off a light that overlaps none', { intensity: 0 }, {}, { range: 1.9 }],
])('%s keeps a bake without a warning', async (_, a, b, shared) => {
  const game = await play(lamps({}, {}, shared))
  await game.rerender(lamps(a, b, shared))
  for (let frame = 0; frame < 60; frame++) await game.step(1)
  expect([logged(game), logged(game, 'warn'), game.actor('map').state]).toEqual([[], [], 'baked'])
})
