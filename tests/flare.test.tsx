import { LensFlare, Light, Skybox } from 'footlight'
import { renderGame } from 'footlight/testing'
import { StrictMode } from 'react'
import { OrthographicCamera } from 'three'
import { afterEach, expect, test } from 'vitest'
import { consoleSink } from '../src/kernel/log.js'

const games = []
afterEach(async () => {
  for (const game of games.splice(0)) await game.unmount()
})

async function start(element, options = {}) {
  const game = await renderGame(<></>, options)
  games.push(game)
  game.engine.log.removeSink(consoleSink)
  game.camera.position.set(0, 0, 5)
  game.camera.rotation.set(0, 0, 0)
  await game.rerender(element)
  await game.step(1)
  return game
}

const messages = (game) => game.engine.log.entries.map(({ message }) => message)

/** How bright the flare is when a camera draws the scene, leaving out what hides it. */
function glow(game, camera = game.camera): number {
  game.scene.updateMatrixWorld()
  camera.updateMatrixWorld()
  game.scene.onBeforeRender(null, game.scene, camera)
  game.scene.onAfterRender(null, game.scene, camera)
  const [mesh] = game.actor('flare').children
  return mesh.visible ? mesh.material.uniforms.tint.value.r : 0
}

const lamp = (light = {}, flare = {}) => (
  <StrictMode>
    <Light intensity={50} {...light}>
      <LensFlare name="flare" {...flare} />
    </Light>
  </StrictMode>
)

test('it is a task that its prop and its ref suspend', async () => {
  const game = await start(lamp({}, { suspended: true }))
  const flare = game.actor('flare')
  const task = game.engine.tasks.list().find(({ name }) => name === 'flare')
  expect([task.state, glow(game)]).toEqual(['suspended', 0])
  await game.rerender(lamp())
  await game.step(1)
  expect(glow(game)).toBeGreaterThan(0.5)
  flare.suspend()
  await game.rerender(lamp())
  expect([flare.suspended, glow(game)]).toEqual([true, 0])
  flare.resume()
  expect(glow(game)).toBeGreaterThan(0.5)
  await game.rerender(<></>)
  expect(task.state).toBe('stopped')
  expect(game.engine.heaps.dump().filter(({ name }) => name === 'lens flare')).toEqual([])
})

test("only the game's own camera sees it", async () => {
  const game = await start(lamp())
  expect(glow(game, game.camera.clone())).toBe(0)
  expect(glow(game)).toBeGreaterThan(0)
})

test('it fades by small steps as the source leaves the screen, and stays out all the way behind', async () => {
  const game = await start(lamp())
  let last = glow(game)
  for (let yaw = 0; yaw < Math.PI; yaw += 0.004) {
    game.camera.rotation.y = yaw
    const now = glow(game)
    expect(last - now).toBeGreaterThanOrEqual(-1e-9)
    expect(last - now).toBeLessThan(0.1)
    last = now
  }
  expect(last).toBe(0)
})

test('a lamp flares wherever an orthographic camera with a negative near plane sees it', async () => {
  const at = async (z) =>
    glow(await start(lamp({ position: [0, 0, z] }), { camera: new OrthographicCamera(-8, 8, 5, -5, -10, 10) }))
  expect(await at(8)).toBeCloseTo(await at(2))
  expect(await at(16)).toBe(0)
})

test('a spot flares only from inside its cone, and a light that is off does not', async () => {
  expect(glow(await start(lamp({ type: 'spot', angle: 0.4, target: [0, 0, 5] })))).toBeGreaterThan(0.5)
  expect(glow(await start(lamp({ type: 'spot', angle: 0.4, target: [5, 0, 5] })))).toBe(0)
  expect(glow(await start(lamp({ intensity: 0 })))).toBe(0)
})

test("alone it takes the sky's sun until that sets, or else a sun light", async () => {
  const under = async (sun) =>
    glow(
      await start(
        <>
          {sun}
          <LensFlare name="flare" />
        </>,
      ),
    )
  expect(await under(<Skybox preset="dusk" />)).toBeGreaterThan(0.5)
  expect(await under(<Skybox hour={18.4} />)).toBe(0)
  expect(await under(<Skybox preset="night" />)).toBe(0)
  expect(await under(<Light type="sun" position={[0, 1, -9]} />)).toBeGreaterThan(0.5)
})

test('a bad prop, and a flare with no source, are reported by name', async () => {
  expect(messages(await start(<LensFlare name="flare" ghosts={-1} />))).toEqual([
    '<LensFlare name="flare"> has ghosts -1. Give a number of 0 or more.',
    '<LensFlare name="flare"> has nothing to show. Put it in a <Light>, or add a <Skybox> or a sun.',
  ])
})
