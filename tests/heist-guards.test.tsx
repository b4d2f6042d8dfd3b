import { Actor } from 'footlight'
import { NavMesh } from 'footlight/navmesh'
import { Physics } from 'footlight/physics'
import { expect, test } from 'vitest'
import { Guard } from '../examples/heist/src/guards/guard.js'
import { Thief } from '../examples/heist/src/player/thief.js'
import { ProgressProvider } from '../examples/heist/src/progress.js'
import { Crate } from '../examples/heist/src/things/crate.js'
import { Torch } from '../examples/heist/src/things/torch.js'
import { ASSETS, moods, until } from './heist-kit.js'
import { logged, play } from './play.js'

/** The player stands by a brazier. The guard walks up to 7 m from there, and back. */
const open = ({ lit = true } = {}) =>
  play(
    <ProgressProvider>
      <Physics>
        <Thief>
          <NavMesh>
            <Actor static shape="box" size={[30, 1, 50]} position={[0, -0.5, 15]} body="box" />
            <Guard
              name="guard"
              patrol={[
                [0, 0, 0],
                [0, 0, 7],
              ]}
            />
          </NavMesh>
          {lit && <Torch name="brazier" kind="brazier" position={[2, 0, 14]} />}
          <Crate name="crate" position={[-1.5, 0.3, 14]} />
        </Thief>
      </Physics>
    </ProgressProvider>,
    { assets: ASSETS, frameRate: 10 },
  )

test('in the light a guard grows suspicious, chases and catches', async () => {
  const game = await open()
  await until(game, () => moods(game) === 'curious')
  expect(game.hud.get('meter', 'Light').value).toBe(1)
  await until(game, () => moods(game) === 'hunting')
  await until(game, () => game.actor('guard').state === 'caught')
  expect(game.sounds.filter(({ src }) => src.endsWith('alert.wav'))).toHaveLength(1)
  expect(logged(game)).toEqual([])
})

test('with the brazier put out, he walks his round and sees nothing', async () => {
  const game = await open()
  game.aimAt('brazier')
  await game.step(10)
  expect(game.hud.text).toContain('Put out')
  await game.press('use')
  await until(game, () => game.actor('guard').position.z > 6.5)
  await game.step(120)
  expect(game.hud.get('meter', 'Light').value).toBe(0)
  expect(moods(game)).toBe('calm')
})

test('he loses a player who sprints into the dark, and goes back to his round', async () => {
  const game = await open()
  await until(game, () => moods(game) === 'hunting')
  game.aimAt([-4, 1.7, 40])
  await game.hold(['forward', 'sprint'], { ticks: 270 })
  await until(game, () => moods(game) === 'calm')
  await until(game, () => game.actor('guard').position.z < 7.5)
})

test('a thrown crate draws him off his round for a while', async () => {
  const game = await open({ lit: false })
  const guard = game.actor('guard')
  game.aimAt('crate')
  await game.step(10)
  expect(game.hud.text).toContain('Pick up')
  await game.press('use')
  game.aimAt([-9, 2, 4])
  await game.step(60)
  expect(moods(game)).toBe('calm')
  await game.press('primary')
  await until(game, () => moods(game) === 'curious')
  await until(game, () => guard.position.x < -4 && guard.state === 'idle')
  const thuds = game.sounds.filter(({ src }) => src.endsWith('thud.wav'))
  expect(Math.min(...thuds.map(({ position }) => guard.position.distanceTo(position)))).toBeLessThan(1)
  await until(game, () => moods(game) === 'calm' && Math.abs(guard.position.x) < 0.5)
})
