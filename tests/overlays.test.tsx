import { Actor, Actors, animatorOf, Light, NavAgent, NavGraph, useEngine, useTick } from 'footlight'
import { Physics } from 'footlight/physics'
import { Box3, Matrix4, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { OVERLAY_KINDS, Overlays } from '../src/diagnostics/overlays/overlays.js'
import { logged, play } from './play.js'

const ASSETS = { assets: 'stories/public' }

async function open(scene, options = {}) {
  const game = await play(scene, { ...ASSETS, ...options })
  const overlays = game.engine.system(Overlays)
  /** The corners of each copy of a figure, in the world, from the buffers that would be drawn. */
  const figures = (name: string): Vector3[][] => {
    game.engine.step(0)
    const { visible, geometry } = overlays.scene.getObjectByName(name)
    const { position, rowX } = geometry.attributes
    return Array.from({ length: visible ? geometry.instanceCount : 0 }, (_, copy) => {
      const rows = rowX.data.array.subarray(copy * rowX.data.stride).subarray(0, 12)
      const matrix = new Matrix4().fromArray([...rows, 0, 0, 0, 1]).transpose()
      return Array.from({ length: position.count }, (__, i) =>
        new Vector3().fromBufferAttribute(position, i).applyMatrix4(matrix),
      )
    })
  }
  return { game, overlays, figures }
}

const boxOf = (points: Vector3[]) => new Box3().setFromPoints(points)
const rounded = ({ min, max }: Box3) => [...min, ...max].map((n) => Math.round(n * 1000) + 0)

test('bounds are those that three measures, for batched, plain and copied meshes', async () => {
  const { game, overlays, figures } = await open(
    <group position={[1, 2, 3]} rotation={[0, 0.3, 0]}>
      <Actor name="crate" shape="box" size={[1, 2, 3]} rotation={[0.4, 0, 0]} />
      <Actor name="lantern" model="/lantern.glb" position={[4, 0, 0]} />
      <mesh name="plain" position={[0, 5, 0]}>
        <boxGeometry />
      </mesh>
      <Actors
        name="copies"
        shape="box"
        transforms={[
          [0, 0, 0],
          [2, 0, 0],
        ]}
      />
      <Actor shape="box" visible={false} />
    </group>,
  )
  overlays.set('bounds', true)
  const drawn = figures('bounds').map(boxOf).map(rounded)
  const measured = ['crate', 'lantern', 'plain', 'copies'].map((name) =>
    rounded(new Box3().setFromObject(game.actor(name))),
  )
  expect(drawn).toEqual(measured)
})

test("a light's figure ends where its light does", async () => {
  const { overlays, figures } = await open(
    <group position={[0, 1, 0]}>
      <Light position={[1, 0, 0]} range={3} />
      <Light type="spot" position={[0, 4, 0]} target={[3, 0, 0]} angle={0.5} range={6} />
      <Light type="sun" position={[0, 2, -2]} />
      <Light range={9} visible={false} />
      <Light type="ambient" />
    </group>,
  )
  overlays.set('lightRanges', true)
  expect(figures('light ranges: marks')).toHaveLength(3)
  const [ball, ...others] = figures('light ranges: spheres')
  expect(others).toEqual([])
  for (const point of ball) expect(point.distanceTo(new Vector3(1, 1, 0))).toBeCloseTo(3, 4)
  const rim = figures('light ranges: cones')[0]
    .map((point) => point.sub(new Vector3(0, 5, 0)))
    .filter((ray) => ray.length() > 0.01)
  expect(rim.length).toBeGreaterThan(100)
  for (const ray of rim)
    expect([ray.length(), ray.angleTo(new Vector3(3, -4, 0))]).toEqual([expect.closeTo(6, 4), expect.closeTo(0.5, 4)])
  const [tail, , head] = figures('light ranges: arrows')[0]
  expect(head.sub(tail).angleTo(new Vector3(0, -1, 1))).toBeCloseTo(0, 3)
})

test('the highlight turns with an actor, follows a bone, and marks what has no size', async () => {
  const scene = (crate: boolean) => (
    <>
      {crate && <Actor name="crate" shape="box" size={[1, 2, 3]} position={[1, 0, 0]} rotation={[0.3, 0.8, 0]} />}
      <Actor name="guard" model="/guard.glb" animation="Walk" position={[0, 0, 50]} />
      <group name="empty" position={[7, 0, 0]} />
    </>
  )
  const { game, overlays, figures } = await open(scene(true))
  const [crate, guard] = [game.actor('crate'), game.actor('guard')]
  const bone = guard.getObjectsByProperty('isBone', true).findLast(({ children }) => children[0]?.isBone)
  overlays.highlight([crate, guard, game.actor('empty'), bone])
  await game.step(20)
  const [turned, skin] = figures('highlight: boxes')
  for (const corner of turned) {
    expect([...crate.worldToLocal(corner)].map(Math.abs)).toEqual([0.5, 1, 1.5].map((half) => expect.closeTo(half, 4)))
  }
  const marks = figures('highlight: marks').map((points) => boxOf(points).getCenter(new Vector3()))
  expect(boxOf(skin).containsBox(new Box3().setFromObject(guard, true))).toBe(true)
  expect(marks[0].x).toBeCloseTo(7, 4)
  expect(marks[1].distanceTo(animatorOf(guard).bone(bone.name).getWorldPosition(new Vector3()))).toBeLessThan(1e-4)
  await game.rerender(scene(false))
  expect(figures('highlight: boxes')).toHaveLength(1)
})

test('a highlight of a thousand actors is two draw calls, and leaves them in their batch', async () => {
  const { game, overlays, figures } = await open(
    Array.from({ length: 1000 }, (_, i) => (
      <Actor key={i} static tags={['crate']} shape="box" position={[i % 10, 0, -i / 10]} />
    )),
  )
  await game.step()
  const { drawCalls, batches } = game.engine.stats
  overlays.highlight(game.engine.tagged('crate'))
  expect(figures('highlight: boxes')).toHaveLength(1000)
  expect(overlays.scene.children.filter(({ visible }) => visible)).toHaveLength(2)
  expect(game.engine.stats).toMatchObject({ drawCalls, batches })
})

/** Moves a kinematic body before its first step, which a body that was made early would take for a shove. */
function Shove() {
  const engine = useEngine()
  useTick(() => void (engine.actor('ram').position.x = -1.001))
  return null
}

const court = (
  <Physics>
    <Shove />
    <Light name="lamp" position={[0, 3, 0]} range={5} shadow />
    <Actor static shape="box" size={[9, 1, 9]} position={[0, -1, 0]} body="box" />
    <Actor name="ram" shape="box" position={[-3, 0, 0]} body={{ kinematic: true }} />
    <Actor name="crate" shape="box" body="box" />
    <Actor shape="sphere" position={[0.2, 1.5, 0.1]} body="sphere" />
    <NavGraph src="/bailey.lua">
      <NavAgent patrol={[1, 9]}>
        <Actor name="guard" model="/guard.glb" animation="Walk" />
      </NavAgent>
    </NavGraph>
  </Physics>
)

function showAll(game, overlays) {
  for (const kind of OVERLAY_KINDS) overlays.set(kind, true)
  overlays.highlight(game.scene.getObjectsByProperty('isObject3D', true))
}

test('a game plays and saves the same with every overlay on, and its scene holds none of them', async () => {
  const run = async (shown: boolean) => {
    const { game, overlays } = await open(court)
    if (shown) showAll(game, overlays)
    game.engine.step(0)
    await game.step(40)
    const objects = game.scene.getObjectsByProperty('isObject3D', true).length
    return { save: await game.engine.save(), objects, stats: { ...game.engine.stats }, errors: logged(game) }
  }
  expect(await run(true)).toEqual({ ...(await run(false)), errors: [] })
})

test('the views of physics and navigation come and go with their subjects, and all is freed', async () => {
  const { game, overlays } = await open(null)
  const { engine } = game
  const views = () => overlays.scene.children.map(({ name }) => name).filter((name) => /physics|navigation/.test(name))
  let changes = 0
  overlays.subscribe(() => changes++)
  showAll(game, overlays)
  await game.rerender(court)
  await game.step()
  expect(views()).toEqual(['physics debug view', 'footlight navigation'])
  expect(engine.heaps.dump('overlays').map(({ name }) => name)).toEqual(
    expect.arrayContaining(['physics debug view', 'navigation edges']),
  )
  await game.rerender(null)
  await game.step()
  expect(views()).toEqual([])
  overlays.highlight([])
  for (const kind of OVERLAY_KINDS.slice(1)) overlays.set(kind, false)
  expect(engine.heaps.dump('overlays')).toEqual([])
  overlays.set('colliders', false)
  expect([overlays.scene.children, engine.heaps.get('overlays'), changes]).toEqual([[], undefined, 12])
  expect(engine.tasks.list().map(({ name }) => name)).not.toContain('overlays')
})

test.each([{}, { static: true }, { body: { kinematic: true } }])(
  'in the editor, where physics never steps, %o colliders follow their actors',
  async (props) => {
    const scene = (x: number) => (
      <Physics>
        <Actor shape="box" position={[x, 0, 0]} body="box" {...props} />
      </Physics>
    )
    const { game, overlays } = await open(scene(0))
    game.engine.editing = true
    game.engine.tasks.tickOnly(() => false)
    overlays.set('colliders', true)
    for (const x of [0, 5]) {
      await game.rerender(scene(x))
      game.engine.step()
      const { attributes, drawRange } = overlays.scene.getObjectByName('physics debug view').geometry
      const { min, max } = new Box3().setFromArray(attributes.position.array.subarray(0, drawRange.count * 3))
      expect([min.x, max.x]).toEqual([x - 0.5, x + 0.5])
    }
  },
)

test('an unknown overlay is refused by name', async () => {
  const { overlays } = await open(null)
  expect(() => overlays.set('lights', true)).toThrow(/no overlay "lights"\. Give one of colliders, /)
})
