import { Actor, Actors, Bone, Light, useTask, useTick, type ActorObject } from 'footlight'
import { memo, useRef } from 'react'
import { Group } from 'three'
import { expect, test } from 'vitest'
import { Controls } from '../editor/inspector/controls.js'
import { bytes, clock, decimal, rank } from '../editor/inspector/format.js'
import { Inspector } from '../editor/inspector/inspector.js'
import { nameOf, surveyScene, type Entry } from '../editor/inspector/survey.js'
import { listUnbatched } from '../editor/inspector/unbatched.js'
import { logged, play, quiet } from './play.js'

const outline = ({ object, children }: Entry): string =>
  nameOf(object) + (children.length > 0 ? `(${children.map(outline).join(' ')})` : '')

test('without a page it does nothing, but still checks its props', async () => {
  const game = quiet(await play(<group />))
  const tasks = game.engine.tasks.list()
  await game.rerender(<Inspector tab={'heaps' as never} width={NaN} toggleKey="i" />)
  await game.step(2)
  expect(game.engine.tasks.list()).toEqual(tasks)
  expect(logged(game)).toEqual([
    '<Inspector> has tab "heaps". Give one of scene, tasks, frame, memory, overlays, log, replay.',
    '<Inspector> has width NaN. Give a number of pixels above 0.',
    '<Inspector> has toggleKey "i". Give the code of a key, such as "KeyI" or "F9", or null.',
  ])
})

test('the tree lists what the game declared, and is made again only when its shape changes', async () => {
  const game = await play(
    <>
      <Actor name="arm" shape="box">
        <Bone name="elbow" length={1}>
          <Light />
        </Bone>
      </Actor>
      <Actors name="pebbles" shape="sphere" transforms={[{ position: [0, 0, 0] }]} />
    </>,
  )
  await game.step(1)
  const { scene } = game.engine
  const survey = surveyScene(scene)
  expect(survey.roots.map(outline)).toEqual(['arm(elbow(Omni light))', 'pebbles'])
  expect([survey.counts, survey.depth, survey.roots[0].descendants]).toEqual([{ actor: 2, light: 1, bone: 1 }, 3, 2])
  await game.step(1)
  expect(surveyScene(scene, survey)).toBe(survey)
  scene.add(game.actor('elbow'))
  expect(surveyScene(scene, survey).roots.map(outline)).toEqual(['arm', 'pebbles', 'elbow(Omni light)'])
})

test('a scene 20,000 deep is surveyed', () => {
  const root = new Group()
  for (let i = 0, tip = root; i < 20_000; i++) tip.add((tip = new Group()))
  expect(surveyScene(root).depth).toBe(20_000)
})

test('unbatched actors are grouped by reason, without those that draw nothing', async () => {
  const game = await play(
    <Actor name="holder">
      <Actor name="glass" shape="box" material={{ opacity: 0.5 }} />
      {['a', 'b'].map((name) => (
        <Actor key={name} name={name} shape="box" batch={false} />
      ))}
      <Actor shape="sphere" />
      <Actor shape="sphere" />
      <Actor shape="capsule" visible={false} />
    </Actor>,
  )
  await game.step(1)
  expect(listUnbatched(game.engine).map(([reason, actors]) => [reason, actors.map(nameOf)])).toEqual([
    [expect.stringContaining('batch={false}'), ['a', 'b']],
    [expect.stringContaining('transparent'), ['glass']],
  ])
})

function Roller() {
  const ball = useRef<ActorObject>(null)
  useTick(() => void (ball.current!.position.x += 1))
  return <Actor ref={ball} name="ball" />
}

/** Twenty ticks, recorded from tick 5. */
async function recorded() {
  const game = quiet(await play(<Roller />))
  const controls = new Controls(game.engine)
  await game.step(5)
  await controls.deck.record()
  await game.step(20)
  controls.deck.stop()
  return { game, engine: game.engine, controls, deck: controls.deck }
}

test('a playback pauses at its last tick, and plays again from its first', async () => {
  const { game, engine, deck } = await recorded()
  for (let round = 0; round < 2; round++) {
    await deck.play()
    expect([engine.tick, engine.paused]).toEqual([5, false])
    engine.advance(1)
    expect([engine.tick, engine.paused, game.actor('ball').position.x]).toEqual([25, true, 25])
  }
  expect(deck.replay?.divergence).toBeUndefined()
})

test('scrubbing ends at the last tick that was asked for, and taking over goes on from there', async () => {
  const { game, engine, deck } = await recorded()
  await Promise.all([22, 8, 13].map((tick) => deck.seek(tick)))
  expect([engine.tick, engine.paused, deck.target, game.actor('ball').position.x]).toEqual([13, true, undefined, 13])
  deck.takeOver()
  engine.advance(1)
  expect(engine.tick).toBe(73)
})

test('a file that is no recording is named, and changes nothing', async () => {
  const { engine, deck } = await recorded()
  const { recording } = deck
  await deck.open(new File(['<level/>'], 'hall.xml'))
  expect(deck.problem).toBe('hall.xml: It is not JSON. Choose a recording.')
  await deck.open(new File([JSON.stringify({ ...recording, end: 24 })], 'edited.json'))
  expect(deck.problem).toMatch(/^edited\.json: The recording was refused/)
  expect([engine.tick, engine.paused, deck.recording]).toEqual([25, false, recording])
  await deck.open(new File([Buffer.from(`\uFEFF${JSON.stringify(recording)}`, 'utf16le')], 'wide.json'))
  expect([deck.problem, engine.tick]).toEqual([undefined, 5])
})

test('a load ends a recording, and keeps what came before it', async () => {
  const { game, engine, deck } = await recorded()
  const save = await engine.save()
  await deck.record()
  await game.step(3)
  await engine.load(save)
  expect([deck.since, deck.recording?.end]).toEqual([undefined, 28])
})

test('removing the inspector while a playback starts leaves the game live', async () => {
  const { engine, controls, deck } = await recorded()
  const seeking = deck.seek(10)
  controls.dispose()
  await seeking
  expect([engine.paused, engine.journal.playing, controls.profiler.running]).toEqual([false, false, false])
})

test('removing the inspector undoes its time scale, suspensions and hiding, but not what the game did since', async () => {
  const game = await play(<Roller />)
  const { engine } = game
  const roller = engine.tasks.list().find(({ name }) => name === 'Roller')!
  const ball = game.actor('ball')
  const state = () => [engine.timeScale, roller.state, ball.visible]
  engine.timeScale = 0.5
  const controls = new Controls(engine)
  for (const scale of [2, 4]) controls.setTimeScale(scale)
  controls.runTask(roller, false)
  controls.toggleVisible(ball)
  expect(state()).toEqual([4, 'suspended', false])
  controls.dispose()
  expect(state()).toEqual([0.5, 'running', true])

  const again = new Controls(engine)
  again.setTimeScale(2)
  for (const on of [false, true]) again.runTask(roller, on)
  for (let i = 0; i < 2; i++) again.toggleVisible(ball)
  engine.timeScale = 3
  roller.suspend()
  ball.visible = false
  again.dispose()
  expect(state()).toEqual([3, 'suspended', false])
})

test('a task with no name has its function’s, or else its component’s', async () => {
  const Radar = memo(function Radar() {
    useTick(function sweep() {})
    useTick(() => {})
    useTask({ update() {} })
    useTask({ name: 'blips' })
    return null
  })
  const game = await play(<Radar />)
  const names = game.engine.tasks.list().map(({ name }) => name)
  expect(names.filter((name) => /sweep|Radar|blips/.test(name))).toEqual(['sweep', 'Radar', 'Radar', 'blips'])
})

test('a name cannot turn the text round it, or hide a character', () => {
  expect(nameOf(Object.assign(new Group(), { name: '<b>\u202Ea\0' }))).toBe('<b>\\u202ea\\u0000')
})

test('figures round as people write them', () => {
  expect([0, 999, 1000, 999_600, 123_456_789].map(bytes)).toEqual(['0 B', '999 B', '1.0 kB', '1.0 MB', '123 MB'])
  expect([0, 3599, 3750].map((ticks) => clock(ticks, 60))).toEqual(['0:00.0', '0:59.9', '1:02.5'])
  expect([-1e9, 1 - 1e9, -5, 1e9 - 2, 1e9].map(rank)).toEqual(['first', 'first+1', '-5', 'last−2', 'last'])
  expect([-1e-9, 1.23456].map(decimal)).toEqual(['0', '1.235'])
})
