import { Box3, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { between, grid, PATROL, roomAt, ROOMS } from '../stories/dungeon/plan.js'
import { CAMERA, DungeonScene } from '../stories/dungeon/scene.js'
import { flagstones, wallStone } from '../stories/set/stone.js'
import { logged, play } from './play.js'

const enter = (options?) => play(<DungeonScene />, { seed: 1, camera: CAMERA, assets: 'stories/public', ...options })

test('64 flickering torches and 2,000 actors take at most 50 draw calls from anywhere', async () => {
  const game = await enter()
  const { engine } = game
  const torches = engine.tagged('torch').filter((torch) => torch.children.some((child) => child.flicker?.amount > 0))
  expect(torches.length).toBeGreaterThanOrEqual(64)
  let drawn = 0
  game.scene.traverse(
    (node) => (drawn += Number(node.component === 'Actor' && node.children.some((part) => part.isMesh))),
  )
  expect(drawn).toBeGreaterThanOrEqual(2000)

  const calls = []
  for (const { west, east, north, south } of Object.values(ROOMS)) {
    for (const [x, z] of grid(between(west, east), between(north, south))) {
      game.actor('player').teleport([x, 0, z])
      for (let turn = 0; turn < 8; turn++) {
        game.aimAt([x + Math.sin((turn * Math.PI) / 4), 1.7, z + Math.cos((turn * Math.PI) / 4)])
        await game.step()
        calls.push(engine.stats.drawCalls)
      }
    }
  }
  expect(Math.min(...calls)).toBeGreaterThan(0)
  expect(Math.max(...calls)).toBeLessThanOrEqual(50)
  expect([...logged(game), ...logged(game, 'warn')]).toEqual([])
})

test('the patrol loop meets nothing solid, and no step is higher than 0.2 m', async () => {
  const game = await enter({ frameRate: 10 })
  await game.step()
  const solids = game.engine.tagged('solid').map((solid) => new Box3().setFromObject(solid))
  const blocked = (point) => {
    const body = new Box3().setFromCenterAndSize(point.clone().setY(1), new Vector3(0.7, 1.8, 0.7))
    return solids.some((solid) => solid.intersectsBox(body))
  }
  expect(blocked(new Vector3(-10, 0, 4))).toBe(true)

  const rises = game.engine.tagged('step').map((step) => new Box3().setFromObject(step).getSize(new Vector3()).y)
  expect(rises.length).toBeGreaterThan(0)
  expect(Math.max(...rises)).toBeLessThanOrEqual(0.2)

  const player = game.actor('player')
  const rooms = new Set()
  player.teleport([PATROL.at(-1)[0], 0, PATROL.at(-1)[1]])
  for (const [x, z] of PATROL) {
    const goal = new Vector3(x, 0, z)
    game.aimAt([x, 1.7, z])
    for (let strides = Math.round(player.position.distanceTo(goal) / 0.4); strides > 0; strides--) {
      await game.hold('forward', { ticks: 6 })
      expect(blocked(player.position), `at ${player.position.toArray().join()}`).toBe(false)
      rooms.add(roomAt(player.position.x, player.position.z))
    }
    expect(player.position.distanceTo(goal)).toBeLessThan(0.3)
  }
  expect([...rooms]).toEqual(['hall', 'storePassage', 'store', 'backPassage', 'shrine', 'shrinePassage'])
})

test('its walls stop the player, its stairs are climbed, a thrown crate thuds, and the pause menu holds it all', async () => {
  const game = await enter()
  const [player, crate] = [game.actor('player'), game.actor('crate')]
  await game.step(30)
  expect(game.sounds).toHaveLength(0)
  player.teleport([-0.5, 0, 5])
  game.aimAt('crate')
  await game.press('use')
  game.aimAt([0, 3, -14])
  await game.step(30)
  await game.press('primary')
  await game.step(20)
  await game.press('pause')
  const inFlight = crate.position.clone()
  await game.step(30)
  expect([crate.position, game.hud.text]).toEqual([inFlight, expect.stringContaining('Resume')])
  await game.hud.press('Resume')
  await game.step(150)
  expect([crate.position.z < -4, game.sounds[0].src]).toEqual([true, '/sounds/thud.wav'])

  player.teleport([1.05, 0, -8])
  game.aimAt([1.05, 1.7, -20])
  await game.hold('forward', { ticks: 180 })
  expect([player.position.y > 0.5, player.position.z > -14, player.grounded, logged(game)]).toEqual([
    true,
    true,
    true,
    [],
  ])
})

test.each(Object.entries({ wallStone, flagstones }))('%s follows its seed and tiles with no seam', (_, make) => {
  const SIZE = 256
  const pixels = (seed) => Buffer.from(make(seed, SIZE).map.image.data)
  const data = pixels(1)
  expect(data.equals(pixels(1))).toBe(true)
  expect(data.equals(pixels(2))).toBe(false)
  /** How much each line of pixels differs from the next, the last being compared with the first. */
  const jumps = (index) =>
    Array.from({ length: SIZE }, (_, line) => {
      let sum = 0
      for (let i = 0; i < SIZE; i++) sum += Math.abs(data[index(line, i) * 4] - data[index((line + 1) % SIZE, i) * 4])
      return sum
    })
  for (const lines of [jumps((x, y) => y * SIZE + x), jumps((y, x) => y * SIZE + x)]) {
    expect(lines.pop()).toBeLessThanOrEqual(Math.max(...lines))
  }
})
