import { format } from 'node:util'
import { useRapier } from '@react-three/rapier'
import { Level, useEngine } from 'footlight'
import { Physics } from 'footlight/physics'
import { renderGame } from 'footlight/testing'
import { expect, onTestFinished, test, vi } from 'vitest'
import { PlayScene } from '../editor/view/play-scene.js'
import { Assets } from '../src/assets/assets.js'
import { allOf } from '../src/editing/names.js'
import { Stage } from '../src/scene/stage.js'
import { drawn } from './drawn.js'
import { expectReadsBack, textOf } from './editing.js'
import { editorOf, FILES, HALL } from './editor-live-moves.js'
import { logged } from './play.js'
import { seeds } from './seeds.js'
import { edit } from './viewport-kit.js'

const SEEDS = seeds('3-4')

/** Random levels have these mistakes, of which every game complains. */
const EXPECTED = [
  'nothing to walk on',
  'nothing to size it from',
  'has no body. Give it one',
  'its two ends are one body',
  'shows nothing without a <ScreenDistort>',
  'has nothing to show',
  'more than one of model, shape and geometry',
  'an ambient light comes from everywhere',
  // Rapier says this as it starts.
  'deprecated parameters for the initialization function',
]

const worlds = new WeakMap()

function Probe() {
  worlds.set(useEngine(), useRapier().world)
  return null
}

/** With `debug`, the bodies follow the edits although nothing ticks. */
const ProbedPhysics = ({ children }) => (
  <Physics debug>
    <Probe />
    {children}
  </Physics>
)
const components = { Physics: ProbedPhysics }

/** The game that a player would get from the saved files. */
function Saved({ files }) {
  Object.assign(useEngine().system(Assets), { inMemory: (url) => files.contents.get(url) })
  return (
    <ProbedPhysics>
      <Level src="/hall.xml" />
    </ProbedPhysics>
  )
}

/** To the millimetre, and with no boundary at a number that edits give. */
const rounded = (numbers) => numbers.map((each) => Math.round(each * 1000 + 0.123) / 1000 + 0).join(' ')

function survey({ scene, engine }, session) {
  engine.system(Stage).update()
  const names = allOf(session.state.tree.nodes).flatMap(({ props }) => (props.name as string) ?? [])
  const world = worlds.get(engine)
  const colliders = world.colliders.getAll().map((each) => {
    const { x, y, z } = each.translation()
    return `${each.shapeType()} ${each.isSensor()} ${each.parent()?.bodyType()} ${rounded([each.volume(), x, y, z])}`
  })
  const meshes = drawn(scene)
    .filter(({ material }) => material.isMeshStandardMaterial)
    .map(({ geometry, material: { color, opacity }, matrix }) =>
      [geometry.attributes.position.count, color.getHexString(), opacity, rounded(matrix.elements)].join(' '),
    )
  return {
    places: names.map((name) => `${name} ${rounded(engine.find(name)?.matrixWorld.elements ?? [])}`),
    meshes: meshes.toSorted(),
    colliders: colliders.toSorted(),
    joints: world.impulseJoints.len(),
    counts: [engine.stats.actors, engine.stats.lights, engine.tagged('a').length],
  }
}

async function surveyAfter(ticks, element, session) {
  const game = await renderGame(element)
  game.engine.step(ticks)
  const found = survey(game, session)
  await game.unmount()
  return found
}

/** The engine keeps a sun's shadow map for the next sun. */
const heapsOf = ({ engine }) =>
  engine.heaps
    .dump()
    .map(({ heap, name }) => `${heap} ${name}`)
    .filter((entry) => !entry.startsWith('engine sun shadow'))
    .toSorted()

test.each(SEEDS)('after random edits, the view and Play are like a game of the saved file: seed %i', async (seed) => {
  const spies = [vi.spyOn(console, 'error'), vi.spyOn(console, 'warn')].map((spy) => spy.mockImplementation(() => {}))
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()))
  const editor = await edit(HALL, { components, files: FILES })
  const { game, session, files } = editor
  const editAtRandom = editorOf(editor, seed)
  const saved = <Saved files={files} />
  const played = (
    <PlayScene {...{ session, components }} start={{ position: [0, 0, 0], yaw: 0 }}>
      {false}
    </PlayScene>
  )
  const text = () => textOf(session.toBytes())
  await game.step(1)
  const before = [text(), survey(game, session), heapsOf(game)]

  for (let round = 0; round < 12; round++) {
    for (let i = 0; i < 3; i++) {
      editAtRandom()
      if ((round + i) % 3) await game.step(1)
    }
    expect(await session.save()).toBe(true)
    expectReadsBack(session)
    if (round % 4 === 1) {
      const theirs = text().replace('<level>', `<level><Actor shape="box" position="${round} 0 0"/>`)
      files.contents.set('/hall.xml', new TextEncoder().encode(theirs))
      await session.refresh()
    }
    await game.step(2)
    expect(survey(game, session), text()).toEqual(await surveyAfter(0, saved, session))
    if (round % 4 === 3)
      expect(await surveyAfter(60, played, session), text()).toEqual(await surveyAfter(60, saved, session))
  }

  while (session.state.undoLabel) session.undo()
  session.select([])
  await game.step(300)
  expect([text(), survey(game, session), heapsOf(game)]).toEqual(before)
  const printed = spies.flatMap((spy) => spy.mock.calls.map((call) => format(...call)))
  const complaints = [...logged(game), ...logged(game, 'warn'), ...printed]
  expect(complaints.filter((message) => !EXPECTED.some((each) => message.includes(each)))).toEqual([])
})
