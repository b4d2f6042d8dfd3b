import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { Actor, Light, Picker } from 'footlight'
import { Physics } from 'footlight/physics'
import { Color, DataTexture, Raycaster, Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { readBake } from '../src/lighting/lightmap/bake.js'
import { packColor, unpackColor } from '../src/lighting/lightmap/rgb9e5.js'
import { all, corner, floor, map } from './lightmap-scene.js'
import { logged, play, quiet } from './play.js'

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
