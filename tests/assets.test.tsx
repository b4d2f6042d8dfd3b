import { Document, NodeIO } from '@gltf-transform/core'
import { Actor, Actors, useEngine, useLoading, usePreload, useTick } from 'footlight'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { PNG } from 'pngjs'
import { useState } from 'react'
import { Box3, Vector3 } from 'three'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { drawn, xOf } from './drawn.js'
import { logged, play, quiet } from './play.js'

const assets = mkdtempSync(join(tmpdir(), 'footlight-'))
afterAll(() => rmSync(assets, { recursive: true }))

beforeAll(async () => {
  const png = PNG.sync.write(new PNG({ width: 8, height: 4 }))
  writeFileSync(join(assets, 'old stone.png'), png)
  const document = new Document()
  const corners = document
    .createAccessor()
    .setType('VEC3')
    .setArray(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]))
    .setBuffer(document.createBuffer())
  const material = document
    .createMaterial()
    .setBaseColorTexture(document.createTexture().setImage(png).setURI('paint.png'))
  const mesh = document
    .createMesh()
    .addPrimitive(document.createPrimitive().setAttribute('POSITION', corners).setMaterial(material))
  const door = document.createNode('door').setMesh(mesh).setTranslation([2, 0, 0])
  document.createScene().addChild(document.createNode('frame').setMesh(mesh).addChild(door))
  for (const file of ['gate.glb', 'gate.gltf']) await new NodeIO().write(join(assets, file), document)
  writeFileSync(join(assets, 'cut.glb'), readFileSync(join(assets, 'gate.glb')).subarray(0, 100))
  writeFileSync(
    join(assets, 'bare.gltf'),
    readFileSync(join(assets, 'gate.gltf'), 'utf8').replace('paint.png', 'gone.png'),
  )
  writeFileSync(join(assets, 'notes.txt'), 'Not a model.')
})

const onHeap = (game) => game.engine.heaps.dump('assets').map(({ kind }) => kind)
const xs = (game) =>
  drawn(game.scene)
    .map(xOf)
    .toSorted((a, b) => a - b)

test.each(['/gate.glb', 'gate.gltf?v=2'])(
  '%s is loaded once, batched, and freed after its last user',
  async (model) => {
    const gates = (count) =>
      Array.from({ length: count }, (_, i) => <Actor key={i} model={model} position={[i * 10, 0, 0]} />)
    const game = await play(gates(3), { assets })
    expect([xs(game), game.engine.stats.batches]).toEqual([[0, 2, 10, 12, 20, 22], 1])
    expect(drawn(game.scene)[0].material.map.image).toMatchObject({ width: 8, height: 4 })
    await game.rerender(gates(1))
    expect(onHeap(game)).toEqual(['geometry', 'material', 'texture'])
    await game.rerender(null)
    expect(onHeap(game)).toEqual([])
  },
)

test("each actor has its own copy of a model's nodes, and moving one is drawn", async () => {
  const game = await play(
    [<Actor key={1} name="a" model="/gate.glb" />, <Actors key={2} model="/gate.glb" transforms={[[10, 0, 0]]} />],
    { assets },
  )
  game.actor('a').getObjectByName('door').position.x = 5
  await game.step()
  expect(xs(game)).toEqual([0, 5, 10, 12])
  game.actor('a').getObjectByName('frame').visible = false
  await game.step()
  expect(xs(game)).toEqual([10, 12])
})

test('while a model loads in play, the rest ticks and draws, and an actor keeps its old look', async () => {
  const game = await play([<Actor key={1} name="it" shape="box" />], { assets })
  const loading = game.rerender([
    <Actor key={1} name="it" model="/gate.glb" />,
    <Actor key={2} shape="box" position={[1, 0, 0]} />,
  ])
  game.engine.advance(1)
  expect([game.engine.tick, xs(game), game.actor('it').loaded]).toEqual([60, [0, 1], false])
  await loading
  expect([xs(game), game.actor('it').loaded]).toEqual([[0, 1, 2], true])
})

test.each([30, 144])('a model spawned in a tick is there for the next one at %i Hz', async (frameRate) => {
  let arrival
  function Spawner() {
    const [engine, [spawned, setSpawned]] = [useEngine(), useState(false)]
    useTick(() => {
      if (engine.tick === 2) setSpawned(true)
      if (engine.find('gate')?.loaded) arrival ??= engine.tick
    })
    return spawned && <Actor name="gate" model="/gate.glb" />
  }
  await (await play(<Spawner />, { assets, frameRate })).step(6)
  expect(arrival).toBe(3)
})

test('a model survives a commit that swaps its users, and usePreload keeps it with none', async () => {
  const Keep = () => usePreload('/gate.glb')
  const game = await play(<Actor key="a" model="/gate.glb" />, { assets })
  const { geometry } = drawn(game.scene)[0]
  for (const next of [<Actor key="b" model="/gate.glb" />, <Keep key="c" />, <Actor key="d" model="/gate.glb" />])
    await game.rerender(next)
  expect(drawn(game.scene)[0].geometry).toBe(geometry)
})

test('an actor removed while its model loads leaves nothing', async () => {
  const game = await play(null, { assets })
  await Promise.all([game.rerender(<Actor model="/gate.glb" />), game.rerender(null)])
  await game.rerender(<Actor model="/gate.gltf" />)
  await game.rerender(null)
  expect([onHeap(game), logged(game)]).toEqual([[], []])
})

test('progress rises to 1 over all the files', async () => {
  const seen = []
  const Bar = () => void seen.push(useLoading())
  await play(
    [
      <Bar key={0} />,
      <Actor key={1} model="/gate.glb" />,
      <Actor key={2} shape="box" material={{ map: '/old%20stone.png' }} />,
    ],
    { assets },
  )
  const rounds = seen.filter(({ total }) => total === 2)
  expect([...new Set(rounds.map(({ progress }) => progress))]).toEqual([0, 0.5, 1])
  expect(seen.at(-1)).toEqual({ active: false, loaded: 2, total: 2, progress: 1 })
})

test('one image with two tilings is one texture on the heap', async () => {
  const game = await play(
    [1, 2].map((tiling) => <Actor key={tiling} shape="box" material={{ map: 'old stone.png', tiling }} />),
    { assets },
  )
  expect(game.engine.heaps.dump('assets')).toEqual([
    { heap: 'assets', kind: 'texture', name: 'old stone.png', bytes: (32 + 8 + 2 + 1) * 4 },
  ])
})

test.each([
  [{ model: '/nope.glb' }, /the model "\/nope.glb": there is no file .*nope.glb/],
  [{ model: '/cut.glb' }, /"\/cut.glb": it is cut short at byte 100 of \d+/],
  [{ model: '/notes.txt' }, /"\/notes.txt": it is not glTF, GLB/],
  [{ model: '/..%2Fgate.glb' }, /outside the "assets" folder/],
  [{ shape: 'box', material: { normalMap: '/nope.png' } }, /the texture "\/nope.png"/],
  [{ shape: 'box', material: { map: '/notes.txt' } }, /"\/notes.txt": it is not an image/],
])('%j gives one error and a placeholder for each actor', async (props, message) => {
  const game = quiet(await play(null, { assets }))
  await game.rerender([1, 2].map((key) => <Actor key={key} {...props} />))
  expect(logged(game)).toEqual([expect.stringMatching(message)])
  expect(drawn(game.scene).map(({ material }) => material.name)).toEqual(['placeholder', 'placeholder'])
})

test('a model whose image is missing warns, and is still drawn', async () => {
  const game = quiet(await play(null, { assets }))
  await game.rerender(<Actor model="/bare.gltf" />)
  expect([logged(game, 'warn'), xs(game)]).toEqual([[expect.stringMatching(/\/bare.gltf: .*"gone.png"/)], [0, 2]])
})

const corpus = process.env.FOOTLIGHT_CORPUS
describe.skipIf(!corpus)('real files (skipped without FOOTLIGHT_CORPUS)', () => {
  const expected = corpus && existsSync(corpus) ? JSON.parse(readFileSync(join(corpus, 'expected.json'), 'utf8')) : {}
  const paths = Object.keys(expected).filter((path) => /\.(glb|gltf|obj)$/.test(path))

  test.each(paths)('%s has the triangles and bounds that other readers found', async (path) => {
    const game = quiet(await play(null, { assets: corpus }))
    await game.rerender(<Actor name="it" model={`/${path}`} />)
    const bounds = new Box3()
    let triangles = 0
    for (const { geometry, matrix } of drawn(game.scene)) {
      const {
        index,
        attributes: { position },
      } = geometry
      const count = (index ?? position).count
      triangles += count / 3
      for (let i = 0; i < count; i++)
        bounds.expandByPoint(new Vector3().fromBufferAttribute(position, index?.getX(i) ?? i).applyMatrix4(matrix))
    }
    const { min, max } = expected[path].bounds
    const error = bounds.min.distanceTo(new Vector3(...min)) + bounds.max.distanceTo(new Vector3(...max))
    // The corpus leaves out the .mtl files.
    const warnings = logged(game, 'warn').filter((text) => !/\.mtl" was not found/.test(text))
    expect([triangles, logged(game), warnings]).toEqual([expected[path].triangles, [], []])
    expect(error).toBeLessThan(bounds.getSize(new Vector3()).length() * 2e-4)
  })
})
