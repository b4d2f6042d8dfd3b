import { Actor, Light } from 'footlight'
import { createRandom } from 'footlight/core'
import { Object3D } from 'three'
import { expect, test } from 'vitest'
import { drawn, sameMatrices } from './drawn.js'
import { play } from './play.js'

test('a crowd is drawn between its ticks as three would blend it, while members and their parent change', async () => {
  const random = createRandom(3)
  const crowd = (keys) => (
    <group name="deck">
      {keys.map((key) => (
        <Actor key={key} name={`a${key}`} shape="box" size={key % 3 ? 1 : [1, 2, 3]} position={[key, 0, 0]} />
      ))}
    </group>
  )
  const everyone = Array.from({ length: 100 }, (_, key) => key)
  const game = await play(crowd(everyone))
  const { engine } = game
  const deck = game.actor('deck')
  const earlier = new Map()
  engine.tasks.add({
    tick() {
      for (const actor of deck.children) {
        earlier.set(actor, new Object3D().copy(actor, false))
        if (random() < 0.5) actor.position.y = random()
        if (random() < 0.5) actor.rotation.y += random()
        if (random() < 0.2) actor.scale.z = 1 + random()
      }
    },
  })
  let seen
  let expected
  engine.tasks.add({
    update() {
      // A channel that changes outside the tick is drawn as it is.
      const { position } = deck.children[7]
      position.z++
      earlier.get(deck.children[7])?.position.copy(position)
    },
    render() {
      seen = drawn(game.scene).map(({ matrix }) => matrix)
      expected = deck.children.map((actor) => {
        const pose = earlier.get(actor) ?? new Object3D()
        pose.position.lerp(actor.position, 0.25)
        pose.quaternion.slerp(actor.quaternion, 0.25)
        pose.scale.lerp(actor.scale, 0.25).multiply(actor.children[0].scale)
        pose.updateMatrix()
        return pose.matrix.premultiply(deck.matrixWorld)
      })
    },
  })
  engine.advance(0.25 / 60)
  for (let round = 0; round < 12; round++) {
    if (round % 3 === 1) await game.rerender(crowd(everyone.filter(() => random() < 0.7)))
    if (round % 4 === 2) deck.rotation.x += 1
    engine.advance(1 / 60)
    expect(seen.length).toBeGreaterThan(32)
    expect(sameMatrices(seen, expected), `round ${round}`).toBe(true)
  }
})

const field = Array.from({ length: 900 }, (_, i) => (
  <Actor key={i} static shape="box" position={[(i % 30) * 5 - 75, 0, Math.floor(i / 30) * 5 - 75]} />
))
const fromAbove = { camera: { position: [0, 300, 1], far: 1000 } }

test('a wide batch is one draw call while all of it is in view, and is culled from the first frame in which it is not', async () => {
  const game = await play(field, fromAbove)
  await game.step()
  expect(game.engine.stats).toMatchObject({ drawCalls: 1, triangles: 900 * 12 })
  game.camera.position.set(-60, 10, -60)
  await game.step()
  expect(game.engine.stats.triangles).toBeGreaterThan(0)
  expect(game.engine.stats.triangles).toBeLessThanOrEqual((900 * 12) / 4)
})

test('it is cut up from the start where a shadow may need only a part of it', async () => {
  const game = await play([field, <Light key="lamp" shadow range={8} position={[-60, 3, -60]} />], fromAbove)
  await game.step()
  expect(game.engine.stats.batches).toBeGreaterThan(4)
})
