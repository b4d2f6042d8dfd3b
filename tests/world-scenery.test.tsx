import { readFileSync } from 'node:fs'
import { Actor } from 'footlight'
import { usePhysics } from 'footlight/physics'
import { Matrix4 } from 'three'
import { expect, test } from 'vitest'
import { createRandom } from '../src/math/random.js'
import { drawn, sameMatrices } from './drawn.js'
import { logged } from './play.js'
import { entry, playWorld, worldOf } from './world-files.js'

const WEDGE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\no a\nf 1 3 2\nf 1 2 4\no b\nf 1 4 3\nf 2 3 4\n'

function mount(level, props = {}) {
  const files = {
    'a.xml': level.startsWith('{') ? level : `<level>${level}</level>`,
    'wedge.obj': WEDGE,
    'guard.glb': readFileSync('stories/public/guard.glb'),
    'world.xml': worldOf(entry('a', 'a.xml', 3), entry('b', 'a.xml', -15)),
  }
  const found = {}
  const Finder = () => void (found.physics = usePhysics())
  return playWorld(files, { props, children: <Finder /> }).then((game) => Object.assign(game, found))
}

function componentsOf({ scene }) {
  const counts = { Actor: 0, Actors: 0 }
  scene.traverse(({ component, scope }) => scope === 'a' && component in counts && counts[component]++)
  return counts
}

const many = (count, attributes, children = '') =>
  Array.from({ length: count }, (_, i) => `<Actor position="${i} 0 0" ${attributes}>${children}</Actor>`).join('')

function scatter(seed) {
  const random = createRandom(seed, 'scenery')
  const three = (least, most) => [0, 0, 0].map(() => (least + random() * (most - least)).toFixed(2)).join(' ')
  const looks = [
    () => `shape="box" body="box" size="${three(0.3, 2)}" scale="${three(0.5, 2)}" material.color="red"`,
    () => `material.color="red" shape="box" scale="-1 1 1"`,
    () => `shape="sphere" body="sphere" size="${three(0.5, 2)}"`,
    () => `shape="cylinder" body.friction="1" size="1.5"`,
    () => `shape="capsule" body="capsule" size="0.5 2 0.5"`,
    () => `shape="plane" body="box" size="${three(1, 2)}"`,
    () => `model="wedge.obj" body="hull" scale="${(1 + random()).toFixed(2)}"`,
    () => `model="wedge.obj" body="world"`,
  ]
  const actors = (count) =>
    Array.from({ length: count }, (_, i) => {
      const order = i % 5 ? '' : ' ZYX'
      return `<Actor static="true" position="${three(-8, 8)}" rotation="${three(0, 360)}${order}" ${looks[i % looks.length]()}/>`
    }).join('')
  return `${actors(112)}<Actor static="true" position="0 1 0" rotation="0 30 0" scale="1.2">${actors(64)}</Actor>`
}

test('packed scenery is drawn and is solid just where its actors would be', async () => {
  const [packed, apart] = [await mount(scatter(1)), await mount(scatter(1), { pack: false })]
  // Eight looks under each of two parents. Three have bodies so dear that their 14 copies take two slices.
  expect([componentsOf(packed), componentsOf(apart)]).toEqual([
    { Actor: 1, Actors: 19 },
    { Actor: 177, Actors: 0 },
  ])
  for (const game of [packed, apart]) await game.step(2)
  expect(packed.engine.stats.actors).toBe(apart.engine.stats.actors)
  const lookOf = ({ geometry, material }) =>
    `${geometry.name} ${geometry.attributes.position.count} ${material.color.getHex()}`
  const [mine, theirs] = [drawn(packed.scene), drawn(apart.scene)]
  expect(mine.length).toBe(theirs.length)
  for (const look of new Set(theirs.map(lookOf))) {
    const matrices = (copies) => copies.filter((copy) => lookOf(copy) === look).map(({ matrix }) => matrix)
    expect(sameMatrices(matrices(mine), matrices(theirs)), look).toBe(true)
  }
  const random = createRandom(2, 'rays')
  let hits = 0
  for (let i = 0; i < 300; i++) {
    const from = [random() * 16 - 8, 20, random() * 34 - 23]
    const [a, b] = [packed, apart].map(({ physics }) => physics.castRay(from, [0, -1, 0])?.distance ?? -1)
    expect(a).toBeCloseTo(b, 3)
    if (b > 0) hits++
  }
  expect(hits).toBeGreaterThan(100)
  expect(logged(packed)).toEqual([])
})

test.each([
  ['can move', many(9, 'shape="box"')],
  ['has a tag', many(9, 'static="true" shape="box" tags="pot"')],
  ['refuses batching', many(9, 'static="true" shape="box" batch="false"')],
  ['has children', many(9, 'static="true" shape="box"', '<Light/>')],
  ['is transparent', many(9, 'static="true" shape="box" material.opacity="0.5"')],
  ['is skinned', many(9, 'static="true" model="guard.glb"')],
  ['is a stretched model', many(9, 'static="true" model="wedge.obj" scale="1 2 1"')],
  ['is one of a few', many(5, 'static="true" shape="box"') + many(4, 'static="true" shape="sphere"')],
  ['is part of a body', `<Actor static="true" body="box">${many(8, 'static="true" shape="box"')}</Actor>`],
])('an actor that %s stays one', async (_, level) => {
  expect(componentsOf(await mount(level))).toEqual({ Actor: 9, Actors: 0 })
})

test('the actors of scene settings are packed, and drawn where they would be', async () => {
  const settings = Array.from({ length: 60 }, (_, i) =>
    Object.entries({
      actor: 'wedge.obj',
      actorpos: `${i % 8}, ${i % 3}, ${i >> 3}`,
      actorrot: `${i * 7}, ${i * 31}, ${i * 13}`,
      // A stretched model stays an actor.
      actorscale: i < 3 ? '1, 2, 1' : 1 + i / 60,
      actorshader: i % 2 ? 'specular.fx' : 'diffuse.fx',
    })
      .map(([key, value]) => `{${key}}${i > 0 ? '+=' : '='}${value} |\n`)
      .join(''),
  ).join('')
  const [packed, apart] = [await mount(settings), await mount(settings, { pack: false })]
  expect([componentsOf(packed), componentsOf(apart)]).toEqual([
    { Actor: 3, Actors: 2 },
    { Actor: 60, Actors: 0 },
  ])
  for (const shiny of [true, false]) {
    const [mine, theirs] = [packed, apart].map(({ scene }) =>
      drawn(scene).flatMap(({ material, matrix }) => ((material.roughness === 0.3) === shiny ? [matrix] : [])),
    )
    expect([mine.length > 0, sameMatrices(mine, theirs)]).toEqual([true, true])
  }
  expect(logged(packed)).toEqual([])
})

test('a copy of scenery that is moved moves in no other level of that file, and a save keeps it', async () => {
  const game = await mount(many(9, 'static="true" shape="box"'))
  const heights = () => ['a', 'b'].map((level) => packOf(level).getMatrixAt(4, new Matrix4()).elements[13])
  function packOf(level) {
    return game.scene.getObjectsByProperty('component', 'Actors').find(({ scope }) => scope === level)
  }
  const before = await game.engine.save()
  packOf('a').set(4, { position: [4, 7, 0] })
  expect(heights()).toEqual([7, 0])
  const after = await game.engine.save()
  await game.engine.load(before)
  expect(heights()).toEqual([0, 0])
  await game.engine.load(after)
  expect(heights()).toEqual([7, 0])
})

test("a game's own <Actor> is given every actor", async () => {
  const components = { Actor: (props) => <Actor {...props} tags={['mine']} /> }
  const game = await mount(many(9, 'static="true" shape="box"'), { components })
  expect(game.engine.tagged('mine')).toHaveLength(18)
})

test('scenery is not in a save, which opens with it packed or not, and leaves nothing behind', async () => {
  const level = `${many(100, 'static="true" shape="box" body="box"')}<Actor name="crate" shape="box" position="0 2 0" body="box"/>`
  const game = await mount(level)
  await game.step(60)
  const save = await game.engine.save()
  expect(Object.keys(save.actors).filter((id) => id.includes('/'))).toEqual(['a/crate', 'b/crate'])
  const other = await mount(level, { pack: false })
  await other.engine.load(save)
  await other.step(30)
  expect(other.actor('a/crate').position.y).toBeCloseTo(1, 1)
  await Promise.all(['a', 'b'].map((name) => game.world.unload(name)))
  await game.step(1)
  expect([game.engine.stats.actors, game.engine.heaps.dump().filter(({ heap }) => heap !== 'engine')]).toEqual([0, []])
})

test('scenery that cannot be batched stays actors, however much of it was read before that was known', async () => {
  const level = many(60, 'static="true" shape="box"') + many(60, 'static="true" shape="box" material.opacity="0.5"')
  const [packed, apart] = [await mount(level), await mount(level, { pack: false })]
  expect(componentsOf(packed)).toEqual({ Actor: 60, Actors: 1 })
  const [mine, theirs] = [packed, apart].map(({ scene }) => drawn(scene).map(({ matrix }) => matrix))
  expect([mine.length, sameMatrices(mine, theirs)]).toEqual([240, true])
  expect(logged(packed)).toEqual([])
})
