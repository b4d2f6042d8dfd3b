import { Actor, useFpsControls, useTask } from 'footlight'
import { playJournal, recordJournal } from 'footlight/core'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { play } from './play.js'

const Player = (options) => void useFpsControls(options)
const rounded = (vector) => vector.toArray().map((n) => Math.round(n * 1e6) / 1e6 + 0)

test.each([
  [['forward'], [0, 0, -4]],
  [['back'], [0, 0, 4]],
  [['left'], [-3, 0, 0]],
  [
    ['right', 'sprint'],
    [5, 0, 0],
  ],
  [
    ['forward', 'sprint'],
    [0, 0, -8],
  ],
  [
    ['back', 'sprint'],
    [0, 0, 4],
  ],
  [
    ['forward', 'back'],
    [0, 0, 0],
  ],
])('a second of %j moves the feet by %j, with the eyes 1.7 above', async (actions, moved) => {
  const game = await play(<Player position={[1, 2, 3]} />)
  await game.hold(actions, { ticks: 60 })
  await game.step(5)
  const feet = new Vector3(1, 2, 3).add(new Vector3(...moved))
  expect(rounded(game.actor('player').position)).toEqual(rounded(feet))
  expect(rounded(game.camera.position)).toEqual(rounded(feet.setY(3.7)))
})

test.each([
  [[], 4],
  [['sprint'], 8],
])('a diagonal with %j is no faster than straight ahead', async (extra, straight) => {
  const game = await play(<Player />)
  await game.hold(['forward', 'right', ...extra], { ticks: 60 })
  const { position } = game.actor('player')
  expect(Math.min(position.x, -position.z)).toBeGreaterThan(2)
  expect(position.length()).toBeLessThanOrEqual(straight)
})

test('aimAt turns the view, and the player walks that way at its own height', async () => {
  const game = await play([<Player key={1} speed={5} />, <Actor key={2} name="bird" position={[3, 9, 4]} />])
  game.aimAt('bird')
  await game.step(2)
  expect(rounded(game.camera.getWorldDirection(new Vector3()))).toEqual(rounded(new Vector3(3, 7.3, 4).normalize()))
  await game.hold('forward', { ticks: 60 })
  expect(rounded(game.actor('player').position)).toEqual([3, 0, 4])
})

test('a render does not move the player back, and a new position teleports it', async () => {
  const game = await play(<Player position={[0, 0, 6]} />)
  await game.hold('forward', { ticks: 15 })
  await game.rerender(<Player position={[0, 0, 6]} />)
  expect(game.camera.position.z).toBeCloseTo(5)
  await game.rerender(<Player position={[9, 0, 0]} yaw={Math.PI / 2} />)
  await game.hold('forward', { ticks: 15 })
  expect(rounded(game.camera.position)).toEqual([8, 1.7, 0])
})

test('a walk ends bit for bit the same at any frame rate, and a recording of it plays back', async () => {
  const walk = async (frameRate) => {
    const game = await play(<Player />, { frameRate })
    const recording = recordJournal(game.engine)
    await game.hold('forward', { ticks: 13 })
    game.aimAt([5, 0, 1])
    await game.hold(['forward', 'left', 'sprint'], { ticks: 31 })
    return { end: game.camera.position.toArray(), entries: recording.stop() }
  }
  const { end, entries } = await walk(60)
  expect([(await walk(30)).end, (await walk(144)).end]).toEqual([end, end])
  const again = await play(<Player />, { frameRate: 75 })
  playJournal(again.engine, entries, 44)
  await again.step(44)
  expect(again.camera.position.toArray()).toEqual(end)
})

test('at 144 Hz the camera is drawn moving by the same amount every frame', async () => {
  const drawn = []
  const Watcher = () => void useTask({ postRender: () => drawn.push(game.camera.matrixWorld.elements[14]) })
  const game = await play([<Player key={1} />, <Watcher key={2} />], { frameRate: 144 })
  await game.hold('forward', { ticks: 60 })
  for (let i = 4; i < drawn.length; i++) expect(drawn[i - 1] - drawn[i]).toBeCloseTo(4 / 144, 6)
  expect(drawn).toHaveLength(144)
})

test('disabled controls leave the camera alone', async () => {
  const game = await play(<Player enabled={false} />, { camera: { position: [1, 2, 3] } })
  await game.hold('forward', { ticks: 10 })
  expect(game.camera.position.toArray()).toEqual([1, 2, 3])
})
