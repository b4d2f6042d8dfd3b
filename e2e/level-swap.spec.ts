import type { World } from '@dimforge/rapier3d-compat'
import type { PageGame } from '../entries/playwright.js'
import { serveFiles } from './harness/files.js'
import { keepLedger } from './harness/gl-ledger.js'
import { expect, openFixture, test } from './harness/index.js'

test.use({ pixels: false })

declare global {
  interface Window {
    rapierWorld: World
    showLevel(src?: string): void
  }
}

const SWAPS = 50

/** All that is on the heaps when the last level has gone. None grows with the number of levels. */
const KEPT = [
  'engine: geometry "slide copier"',
  'engine: texture "light lists"',
  'engine: texture "light records"',
  'engine: texture "projector slides"',
  'engine: texture "reflectance table"',
  'engine: texture "shadow atlas colour"',
  'engine: texture "shadow atlas"',
  'engine: texture "sun shadow colour"',
  'engine: texture "sun shadow"',
]
/** Some of what each level must have on the heaps, which shows that its subsystems ran. */
const HELD = (
  'crate.glb, colours., bone matrices, shadow casters, shadow volume, lightmap, reflection, particles, sky environment, ' +
  'cloud noise, lens flare, screen distortion, body crate, joint ball, body trigger, .wav, navmesh mesh'
).split(', ')

const GRAPH = 'return { nodes = { [1] = { -2, 0, 1 }, [2] = { 2, 0, 1 } }, adjacency = { [1] = { 2 }, [2] = { 1 } } }'

/** The two levels share no shape, described material or bake, so each swap frees and makes all of those. */
const level = (name: 'hall' | 'yard'): string => {
  const hall = name === 'hall'
  const [color, shape, width] = hall ? ['#c96', 'box', 6] : ['#69c', 'cylinder', 7]
  return `<level version="1" name="${name}"><Physics>
    <Skybox preset="${hall ? 'dusk' : 'day'}" fog="true" shadow="true"><Clouds/><LensFlare/></Skybox>
    <ScreenDistort/>
    <HeatHaze position="0 1 1"/>
    <Emitter name="fire" preset="${hall ? 'fire' : 'smoke'}" prewarm="true" position="0 0 1"/>
    <Light position="0 3 2" range="8" intensity="9" flicker="true" shadow="true"/>
    <Light position="2 3 2" range="8" intensity="9" shadow="stencil"/>
    <Light type="projector" position="-2 3 0" target="-2 0 0" range="6" map="/files/${hall ? 'colours' : 'normals'}.png"/>
    <NavMesh name="mesh" cellSize="0.25">
      <Lightmap name="baked" texelDensity="1" rays="1" bounce="0" workers="0">
        <Actor static="true" shape="box" size="${width} 0.2 6" position="0 -0.1 0" body="box" material.color="${color}"/>
        <Light position="0 2 0" range="6"/>
      </Lightmap>
      <NavObstacle position="1 0 -1"/>
      <NavLink from="-2 0 -2" to="2 0 -2"/>
      <NavAgent name="walker" position="-2 0 -2" to="2 0 2" body="true"/>
    </NavMesh>
    <NavGraph src="way.lua">
      <NavAgent name="sentry" position="-2 0 1" patrol="1 2">
        <Actor name="guard" model="/guard.glb" animation="Walk" castShadow="${hall}"/>
      </NavAgent>
    </NavGraph>
    <Actor name="crate" model="/files/crate.glb" position="0 4 0" body="hull"/>
    <Actor name="bob" shape="${shape}" position="2 2 0" body="${shape}" material.map="/files/colours.${hall ? 'png' : 'jpg'}"/>
    <Actor shape="${shape}" position="-1 0.5 -1" reflect.size="16" material.color="${color}"/>
    <Actors shape="${shape}" size="0.2" transforms="-1 0 2; 1 0 2" material.color="${color}"/>
    <Joint type="ball" from="bob" anchor="0 1 0"/>
    <Trigger position="0 2 0" size="2"/>
    <SoundGroup name="${name}" volume="0.5"/>
    <Sound src="/sounds/${hall ? 'hum' : 'bell'}.wav" loop="true" position="0 1 0" group="${name}"/>
    ${hall ? '<CinematicCamera path="0 3 7; 1 3 7" target="0 1 0"/>' : '<ThirdPersonCamera target="sentry" distance="6"/>'}
    <TopDownCamera target="crate" active="false"/>
    <Status/>
  </Physics></level>`
}

/** Mounts each level in place of the last, and plays and draws it. It ends with none, and gives what each one did. */
function swap(game: PageGame, count: number) {
  return game.evaluate(async (engine, swaps) => {
    const seen: { held: string; [figure: string]: unknown }[] = []
    for (let i = 0; i < swaps; i++) {
      window.showLevel(`/levels/${i % 2 ? 'yard' : 'hall'}.xml`)
      await engine.loaded()
      engine.step(3)
      const { drawCalls, shadows, shadowRedraws, reflectionFaces } = engine.stats
      seen.push({
        drawn: drawCalls > 20 && shadowRedraws > 0,
        shadows,
        reflectionFaces,
        fell: engine.actor('crate').position.y < 4,
        walked: ['walker', 'sentry'].map((name) => engine.actor(name).position.x > -2),
        hud: document.body.textContent.includes('Guard'),
        held: engine.heaps
          .dump()
          .map(({ kind, name }) => `${kind} ${name}`)
          .join(),
      })
    }
    window.showLevel()
    await engine.loaded()
    // A stencil mask outlives its camera by 120 frames.
    for (let frame = 0; frame < 125; frame++) engine.step()
    return seen
  }, count)
}

function census(game: PageGame) {
  return game.evaluate((engine) => {
    const { live, buffers, textures, links } = window.ledger
    const world = window.rapierWorld
    const objects: string[] = []
    engine.scene.traverse(({ name, type }) => objects.push(name || type))
    return {
      heaps: engine.heaps
        .dump()
        .map(({ heap, kind, name, bytes }) => `${heap}: ${kind} "${name}" ${bytes}`)
        .toSorted(),
      heapNames: engine.heaps.names.toSorted(),
      webgl: Object.fromEntries(Object.entries(live).map(([kind, { size }]) => [kind, size])),
      bytes: [...buffers.values(), ...textures.values()].reduce((a, b) => a + b, 0),
      links,
      rapier: [world.bodies.len(), world.colliders.len(), world.impulseJoints.len()],
      objects,
      tasks: engine.tasks
        .list()
        .map(({ name }) => name)
        .toSorted(),
      elements: document.querySelectorAll('*').length,
      log: engine.log.entries.map(({ message }) => message),
    }
  })
}

test(`${SWAPS} swaps of levels that use every subsystem leave the heaps and WebGL as they were`, async ({ page }) => {
  test.slow()
  await serveFiles(page)
  const files = { 'hall.xml': level('hall'), 'yard.xml': level('yard'), 'way.lua': GRAPH }
  await page.route('**/levels/*', (route, request) => route.fulfill({ body: files[request.url().split('/').pop()!] }))
  await page.addInitScript(keepLedger)
  const game = await openFixture(page, 'level-swap', 'Swap')
  const start = await census(game)
  // The first two levels make what the engine keeps from its first use on.
  const seen = await swap(game, 2)
  const before = await census(game)
  expect(before.heaps.map((line) => line.replace(/ \d+$/, ''))).toEqual(KEPT)
  expect(before).toMatchObject({ rapier: start.rapier, log: [] })

  seen.push(...(await swap(game, SWAPS)))
  expect(await census(game)).toEqual(before)
  await expect.poll(() => page.workers()).toEqual([])
  for (const { held, ...did } of seen) {
    expect(did).toEqual({ drawn: true, shadows: 3, reflectionFaces: 6, fell: true, walked: [true, true], hud: true })
    expect(HELD.filter((name) => !held.includes(name))).toEqual([])
  }
})
