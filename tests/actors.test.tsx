import { Actors } from 'footlight'
import { createRandom } from 'footlight/core'
import { Color, Matrix4, Object3D, Raycaster, Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { drawn, sameMatrices, xOf } from './drawn.js'
import { logged, play, quiet } from './play.js'

function scatter(count, seed) {
  const random = createRandom(seed)
  const triple = (size) => [random() * size, random() * size, random() * size]
  return Array.from({ length: count }, () => ({
    position: triple(300),
    rotation: triple(6),
    scale: [random() < 0.2 ? -1 : 1, 2, 3],
  }))
}

function matrixOf({ position, rotation, scale }) {
  const object = new Object3D()
  object.position.set(...position)
  object.rotation.set(...rotation)
  object.scale.set(...scale)
  object.updateMatrix()
  return object.matrix
}

test('copies are drawn where three would put them, as the array grows and shrinks, mirrored ones wound the right way', async () => {
  const game = await play(null)
  const before = game.engine.heaps.dump()
  for (const [seed, count] of [1500, 40, 0, 300].entries()) {
    const transforms = scatter(count, seed)
    await game.rerender(<Actors shape="box" size={2} position={[seed, 0, 0]} transforms={transforms} />)
    const expected = transforms.map((each) =>
      matrixOf(each)
        .scale(new Vector3(2, 2, 2))
        .premultiply(new Matrix4().makeTranslation(seed, 0, 0)),
    )
    expect(
      sameMatrices(
        drawn(game.scene).map(({ matrix }) => matrix),
        expected,
      ),
    ).toBe(true)
    game.scene.traverse((mesh) => {
      for (let i = 0; mesh.isInstancedMesh && i < mesh.count; i++)
        expect(mesh.getMatrixAt(i, new Matrix4()).determinant()).toBeGreaterThan(0)
    })
    expect(game.engine.stats.actors).toBe(count)
  }
  await game.rerender(null)
  expect([game.engine.heaps.dump(), game.engine.stats.batches]).toEqual([before, 0])
})

test('a ray reports the index in the array, and colours stay with their copies when cells split', async () => {
  const transforms = Array.from({ length: 3000 }, (_, i) => ({ position: [((i * 7) % 3000) * 2, 0, 0], color: i }))
  const game = await play(<Actors name="row" shape="box" transforms={transforms} />)
  for (const index of [0, 1234, 2999]) {
    const [hit] = new Raycaster(
      new Vector3(transforms[index].position[0] + 0.1, 5, 0.2),
      new Vector3(0, -1, 0),
    ).intersectObject(game.actor('row'))
    const slot = hit.object.instances.findIndex(({ id }) => id === index)
    expect([hit.instanceId, hit.object.getColorAt(slot, new Color()).getHex()]).toEqual([index, index])
  }
})

test('set moves one copy: interpolated from a tick, at once from outside, keeping what it leaves out', async () => {
  const game = await play(
    <Actors name="row" shape="box" transforms={[{ scale: 3 }, [5, 0, 0], new Matrix4().makeTranslation(9, 0, 0)]} />,
  )
  const row = game.actor('row')
  const task = game.engine.tasks.add({ tick: () => row.set(0, { position: [2, 0, 0] }) })
  row.set(1, [7, 0, 0])
  game.engine.advance(1.25 / 60)
  expect(drawn(game.scene).map(xOf)).toEqual([0.5, 7, 9])
  task.stop()
  game.engine.advance(1 / 60)
  expect(drawn(game.scene).map(xOf)).toEqual([2, 7, 9])
  expect(row.getMatrixAt(0, new Matrix4()).elements[0]).toBe(3)
  expect(() => row.set(3, [0, 0, 0])).toThrow('<Actors name="row"> has 3 copies, so there is no copy 3.')
})

test('100,000 copies are mostly culled from among them', async () => {
  const transforms = Array.from({ length: 100_000 }, (_, i) => [(i % 316) * 2 - 316, 0, Math.floor(i / 316) * 2 - 316])
  const game = await play(<Actors shape="box" transforms={transforms} />, {
    camera: { position: [0, 2, 1], rotation: [0, 0, 0], far: 100 },
  })
  expect(game.engine.stats.triangles / 12).toBeGreaterThan(2000)
  expect(game.engine.stats.triangles / 12).toBeLessThan(15_000)
})

test('a bad transform is reported by its index, and the rest are drawn', async () => {
  const game = quiet(await play(null))
  await game.rerender(<Actors shape="box" transforms={[[1, 0, 0], { position: [NaN, 0, 0] }, null]} />)
  expect(logged(game)).toEqual(['<Actors> has at transforms[1] position [NaN, 0, 0]. Give three finite numbers.'])
  expect(
    drawn(game.scene)
      .filter(({ matrix }) => matrix.determinant() > 0)
      .map(xOf),
  ).toEqual([1])
})

test('copies get their room at once, and leave no outgrown buffers', async () => {
  const game = await play(null)
  const allocate = vi.spyOn(game.engine.heaps.open('scene'), 'allocate')
  await game.rerender(<Actors shape="box" transforms={Array.from({ length: 300 }, (_, i) => [i / 100, 0, 0])} />)
  await game.step(1)
  expect(allocate.mock.calls.filter(([kind]) => kind === 'buffer').map(([, , bytes]) => bytes)).toEqual([300 * 64])
})

const row = (length) => <Actors shape="box" transforms={Array.from({ length }, (_, i) => [i / 1000, 0, 0])} />

test('copies that follow an empty list do not get the room of those before', async () => {
  const game = await play(row(5000))
  await game.rerender(row(0))
  await game.rerender(row(1))
  const buffers = game.engine.heaps.dump().filter(({ kind }) => kind === 'buffer')
  expect(buffers.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(100 * 64)
})
