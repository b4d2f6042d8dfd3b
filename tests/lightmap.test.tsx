import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { Actor, Light, Lightmap, Picker, useSaved, useTick } from 'footlight'
import { Physics } from 'footlight/physics'
import { createElement, Fragment, useRef } from 'react'
import { Color, DataTexture, Raycaster, Vector3 } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { readBake } from '../src/lighting/lightmap/bake.js'
import { packColor, unpackColor } from '../src/lighting/lightmap/rgb9e5.js'
import { logged, play, quiet } from './play.js'

const all = (...children) => createElement(Fragment, null, ...children)
const floor = <Actor name="floor" static shape="plane" size={[6, 6]} />
const map = (children, props = {}) => (
  <Lightmap name="map" rays={16} workers={0} {...props}>
    {children}
  </Lightmap>
)
/** The scene of `lightmaps/version-1.lightmap`. */
const corner = (props = {}, { x = 1, intensity = 10 } = {}) =>
  map(
    <>
      {floor}
      <Actor name="block" static shape="box" position={[x, 0.5, 0]} />
      <Light position={[-1, 2, 0]} intensity={intensity} />
    </>,
    { texelDensity: 3, ...props },
  )

async function bake(children, props) {
  const game = await play(map(children, props))
  expect([...logged(game), ...logged(game, 'warn')]).toEqual([])
  return (...point) => game.actor('map').sample(point)
}

test('an omni light, a spot and a sun over a plane match their formulas within 5%', async () => {
  const omni = await bake(all(floor, <Light position={[0, 2, 0]} intensity={500} range={6} />))
  const spot = await bake(
    all(floor, <Light type="spot" position={[0, 2, 0]} intensity={9} decay={1} angle={1} penumbra={0.6} />),
  )
  const sun = await bake(all(floor, <Light type="sun" position={[3, 4, 0]} intensity={2} />))
  for (const [x, z] of [
    [0, 0],
    [0.53, 0.31],
    [-1.2, 0.7],
    [0.4, -1.9],
  ]) {
    const d = Math.hypot(x, 2, z)
    const t = Math.min(1, (2 / d - Math.cos(1)) / (Math.cos(0.4) - Math.cos(1)))
    const near = (got, want) => expect(Math.abs(got.direct.g / want - 1)).toBeLessThan(0.05)
    near(omni(x, 0, z), ((500 * (1 - (d / 6) ** 4) ** 2) / d ** 2) * (2 / d))
    near(spot(x, 0, z), (9 / d) * (2 / d) * t * t * (3 - 2 * t))
    near(sun(x, 0, z), 2 * 0.8)
    expect(omni(x, 0, z).indirect.g).toBe(0)
  }
})

test("a penumbra follows the share of the light's disc that is in view", async () => {
  const lid = <Actor static shape="box" size={[3, 0.02, 6]} position={[-1.5, 2, 0]} />
  const at = await bake(all(floor, lid, <Light position={[0, 4, 0]} decay={0} />), { lightRadius: 0.8 })
  for (const x of [-1.2, -0.4, 0, 0.4, 1.2]) {
    const s = Math.max(-1, Math.min(1, x / 0.8))
    const share = 0.5 + (s * Math.sqrt(1 - s * s) + Math.asin(s)) / Math.PI
    expect(Math.abs(at(x, 0, 0).direct.r / (4 / Math.hypot(4, x)) - share)).toBeLessThan(0.07)
  }
})

test('a wall bleeds its colour, or that of its map, by the form factor', async () => {
  const green = new DataTexture(new Uint8Array([0, 255, 0, 255]), 1, 1)
  for (const [material, lit, dark] of [
    [{ color: 'red' }, 'r', 'g'],
    [{ map: green }, 'g', 'r'],
  ]) {
    const wall = <Actor static shape="box" size={[0.2, 20, 40]} position={[1, 10, 0]} material={material} />
    const at = await bake(all(floor, wall, <Light type="sun" position={[-1, 0, 0]} />), { texelDensity: 1, rays: 128 })
    // A wall that fills half of the sky gives half of its own irradiance.
    expect(at(0, 0, 0).indirect[lit]).toBeCloseTo(0.48, 1)
    expect(at(0, 0, 0).indirect[dark]).toBe(0)
    expect(at(2, 0, 0).indirect[lit]).toBe(0)
  }
})

test('neither shadow nor light creeps out from under a wall', async () => {
  const wall = <Actor static shape="box" size={[0.7, 3, 8]} position={[0.07, 1.4, 0]} />
  const at = await bake(all(floor, wall, <Light position={[-2, 2, 0]} decay={0} />), { texelDensity: 4 })
  expect(at(-0.29, 0, 0).direct.r).toBeGreaterThan(0.95 * (2 / Math.hypot(2, 1.71)))
  expect(at(0.43, 0, 0).direct.r).toBe(0)
})

test('a bake is the same for any number of workers, and differs by seed', async () => {
  const files = []
  for (const props of [{ workers: 0 }, { workers: 1 }, { workers: 3 }, { seed: 2 }]) {
    const game = await play(
      corner({ ...props, texelDensity: 6, onBaked: (baked) => files.push(Buffer.from(baked.toBytes())) }),
    )
    expect(logged(game, 'warn')).toEqual([])
  }
  expect(files.map((file) => file.equals(files[0]))).toEqual([true, true, true, false])
})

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

test('a file of version 1 loads, and any damage to it is refused', async () => {
  const game = await play(corner({ src: '/version-1.lightmap' }), { assets: 'tests/lightmaps' })
  expect(game.actor('map').sample([-1, 0, 0]).direct.r).toBeCloseTo(10 / 4, 1)
  const file = readFileSync('tests/lightmaps/version-1.lightmap')
  const changed = (at, bits) => Uint8Array.from(file, (byte, i) => (i === at ? byte ^ bits : byte))
  const damage = fc.property(fc.nat(file.length - 1), fc.integer({ min: 1, max: 255 }), (at, bits) => {
    expect(() => readBake(changed(at, bits))).toThrow(/^it (is|has) /)
    expect(() => readBake(file.subarray(0, at))).toThrow(/not a lightmap|damaged/)
  })
  fc.assert(damage, { seed: 1 })
  expect(() => readBake(changed(4, 3))).toThrow(/version 2/)
  expect(() => readBake(changed(10, 1))).toThrow(/too large/)
})

test('HDR colours keep nine bits', () => {
  const keeps = fc.property(fc.double({ min: 1e-3, max: 6e4, noNaN: true }), (value) => {
    const { r, g } = unpackColor(packColor(value, value / 2, 0), new Color())
    expect(Math.max(Math.abs(r - value), Math.abs(g - value / 2))).toBeLessThan(value / 500)
  })
  fc.assert(keeps, { seed: 1 })
})

test('progress rises to 1, and a bake is cancelled by its ref or by unmounting', async () => {
  const seen = []
  const game = await play(corner({ onProgress: (share) => seen.push(share) }))
  expect([seen[0], seen.at(-1), seen]).toEqual([0, 1, seen.toSorted((a, b) => a - b)])
  let baked = 0
  for (const stop of [() => game.actor('map').cancel(), () => void game.rerender(null)]) {
    await game.rerender(null)
    const onProgress = (share) => share > 0.1 && stop()
    await game.rerender(corner({ workers: 2, texelDensity: 20, rays: 60_000, onProgress, onBaked: () => baked++ }))
    expect(game.engine.find('map')?.state ?? 'live').toBe('live')
  }
  expect([baked, logged(game)]).toEqual([0, []])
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

test('baked actors share a draw call, and rays, picking and bodies still meet them', async () => {
  const game = await play(
    <Physics>
      {map(
        all(
          <Actor name="slab" static shape="box" size={[4, 1, 4]} position={[0, -0.5, 0]} body="box" />,
          <Actor static shape="sphere" position={[1.5, 0.5, 0]} scale={[-1, 1, 1]} />,
        ),
        { texelDensity: 2 },
      )}
      <Actor name="crate" shape="box" position={[0, 1, 0]} body="box" />
    </Physics>,
  )
  await game.step(60)
  expect(game.engine.stats.drawCalls).toBe(2)
  expect(game.actor('crate').position.y).toBeCloseTo(0.5, 1)
  const [from, down] = [new Vector3(-1.3, 2, 0.2), new Vector3(0, -1, 0)]
  expect(new Raycaster(from, down).intersectObject(game.scene).map(({ object }) => object.parent.name)).toEqual([
    'slab',
  ])
  expect(game.engine.system(Picker).cast(from, down).actor.name).toBe('slab')
})

test('a bad setting and an atlas that is too large are reported', async () => {
  const game = quiet(await play(null))
  await game.rerender(map(floor, { rays: 0.5, texelDensity: 1000 }))
  expect(logged(game)).toEqual([
    expect.stringMatching(/^<Lightmap name="map"> has rays 0.5\. Give a whole number/),
    expect.stringMatching(/^<Lightmap name="map"> could not be baked: .*Lower its texelDensity/),
  ])
})

test('a bake ends though a projector that is off has been given its map through its ref', async () => {
  const game = await play(map(all(floor, <Light name="lamp" type="projector" position={[0, 2, 0]} intensity={0} />)))
  game.actor('lamp').map = new DataTexture(new Uint8Array(4), 1, 1)
  game.actor('map').bake()
  await vi.waitUntil(() => game.actor('map').state === 'baked', 20_000)
})
