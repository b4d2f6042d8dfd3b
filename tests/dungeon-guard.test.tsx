import { animatorOf } from 'footlight'
import { Box3, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Guard } from '../stories/dungeon/guard.js'
import { between, grid, PATROL, roomAt, ROOMS } from '../stories/dungeon/plan.js'
import { CAMERA, DungeonScene } from '../stories/dungeon/scene.js'
import { logged, play } from './play.js'

/** His trunk, from the knee up, in metres. */
const BODY = new Box3(new Vector3(-0.3, 0.45, -0.3), new Vector3(0.3, 1.8, 0.3))

test('the guard patrols, sees the player, chases, loses them behind a wall, searches and goes back to his round', async () => {
  const game = await play(
    <DungeonScene>
      <Guard />
    </DungeonScene>,
    { seed: 1, camera: CAMERA, assets: 'stories/public', frameRate: 5 },
  )
  await game.step()
  const [guard, player, figure] = ['guard', 'player', 'figure'].map((name) => game.actor(name))
  const solids = game.engine
    .tagged('solid')
    .map((solid) => new Box3().setFromObject(solid))
    .filter(({ min, max }) => max.y >= BODY.min.y && min.y < 3)
  const body = new Box3()
  const collides = (feet) => body.copy(BODY).translate(feet) && solids.some((solid) => solid.intersectsBox(body))
  expect(collides(new Vector3(-10, 0, 4))).toBe(true)

  const states = []
  const track = []
  game.engine.tasks
    .create({
      tick() {
        if (states.at(-1) !== guard.state) states.push(guard.state)
        track.push(guard.position.clone())
      },
    })
    .start()
  async function until(done, seconds) {
    for (let left = seconds * 5; left > 0 && !done(); left--) await game.step(12)
    expect(done(), `${states.join()} at ${guard.position.toArray().join()}`).toBe(true)
  }
  async function sprintTo(x, z) {
    game.aimAt([x, 1.7, z])
    const ticks = Math.round((player.position.distanceTo(new Vector3(x, 0, z)) / 8) * 60)
    await game.hold(['forward', 'sprint'], { ticks })
  }
  const shown = () => [guard.state, animatorOf(figure).clip, game.hud.text]

  await game.step(60)
  expect(shown()).toEqual(['walking', 'Walk', ''])
  expect(guard.velocity.toArray()).toEqual([0, 0, expect.closeTo(1.4)])
  expect(game.engine.stats.drawCalls).toBeLessThanOrEqual(50)

  await until(() => guard.state === 'chasing', 2)
  await game.step(12)
  expect(shown()).toEqual(['chasing', 'Run', expect.stringContaining('has seen you')])
  expect(guard.velocity.length()).toBeCloseTo(4)

  await sprintTo(24, 8)
  await sprintTo(24, -8)
  await sprintTo(24, -13)
  await until(() => guard.state === 'looking', 10)
  expect(shown()).toEqual(['looking', expect.any(String), expect.stringContaining('looking for you')])
  expect([roomAt(guard.position.x, guard.position.z), roomAt(player.position.x, player.position.z)]).toEqual([
    expect.stringMatching(/^store/),
    'shrine',
  ])

  await until(() => guard.state === 'walking', 4)
  await game.step(18)
  expect(shown()).toEqual(['walking', 'Walk', ''])
  await until(() => guard.position.distanceTo(new Vector3(PATROL[0][0], 0, PATROL[0][1])) < 0.01, 25)
  expect(game.engine.stats.shadowRedraws).toBe(0)
  await game.step(12)
  expect(states).toEqual(['walking', 'chasing', 'searching', 'looking', 'walking', 'idle'])
  expect(track.filter((feet, i) => i % 3 === 0 && collides(feet))).toEqual([])

  // Wherever a chase may lead, the graph reaches it, and clears the walls and the furniture.
  const { graph } = game.actor('walkways')
  const tried = new Set()
  for (const { west, east, north, south } of Object.values(ROOMS)) {
    for (const [x, z] of grid(between(west, east), between(north, Math.min(south, 18)))) {
      const { complete, nodes } = graph.findPath(guard.occupiedNode, graph.closestNode([x, 0, z]))
      const way = nodes.map((id) => new Vector3(...graph.positionOf(id)))
      const end = way.at(-1)
      expect([complete, Math.hypot(end.x - x, end.z - z) < 2.5], `to ${x}, ${z}`).toEqual([true, true])
      for (let i = 1; i < nodes.length; i++) {
        if (tried.has(nodes[i])) continue
        tried.add(nodes[i])
        expect([way[i], way[i - 1].clone().lerp(way[i], 0.5)].filter(collides)).toEqual([])
      }
    }
  }
  expect([...logged(game), ...logged(game, 'warn')]).toEqual([])
})
