import { Actor, animatorOf, createClip, Light, useEngine, useSaved, useTick } from 'footlight'
import { useLayoutEffect, useRef, useState } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ModelCode } from '../src/animation/model-code.js'
import { Download } from '../src/kernel/download.js'
import { start } from './animation-scene.js'
import { logged } from './play.js'

const slide = createClip('Slide', {
  box: [
    { time: 0, position: [0, 0, 0] },
    { time: 1, position: [60, 0, 0] },
  ],
})

function From({ tick, children }) {
  const engine = useEngine()
  const [shown, setShown] = useState(false)
  useTick(() => engine.tick === tick && setShown(true))
  return shown && children
}

/** Makes the code for models wait until `arrive` or `fail` is called. */
function delay({ engine }) {
  const code = engine.system(ModelCode)
  const { fetch } = code
  const gate = {}
  const opened = new Promise((arrive, fail) => Object.assign(gate, { arrive, fail }))
  code.fetch = () => opened.then(fetch)
  return gate
}

test('a lit box fetches no more code as it plays', async () => {
  const fetched = vi.spyOn(Download.prototype, 'get')
  onTestFinished(() => fetched.mockRestore())
  const game = await start([<Light key="light" position={[2, 3, 4]} intensity={40} />, <Actor key="box" shape="box" />])
  await game.step(5)
  expect(fetched).not.toHaveBeenCalled()
  await game.rerender(<Light shadow />)
  expect(fetched).toHaveBeenCalledOnce()
})

test('an animation with no model starts on its tick, however late its code is', async () => {
  const game = await start(
    <From tick={3}>
      <Actor clips={slide} animation="Slide">
        <group name="box" />
      </Actor>
    </From>,
  )
  const { arrive } = delay(game)
  game.engine.advance(1)
  game.engine.step(10)
  expect([game.engine.tick, game.engine.paused]).toEqual([4, false])
  arrive()
  await game.step(10)
  expect(game.actor('box').position.x).toBeCloseTo(10)
})

test('a game ticks on while its first model loads, and the model waits for its code', async () => {
  const clips = []
  const game = await start(
    <From tick={0}>
      <Actor
        name="guard"
        model="/guard.glb"
        animation="Walk"
        onLoad={() => clips.push(animatorOf(guard).clips.length)}
      />
    </From>,
  )
  const { arrive } = delay(game)
  game.engine.step(10)
  const guard = game.actor('guard')
  await game.engine.host.read('/guard.glb', () => {}, new AbortController().signal)
  expect([game.engine.tick, guard.loaded]).toEqual([10, false])
  arrive()
  await game.step(6)
  expect([clips, animatorOf(guard).clip]).toEqual([[5], 'Walk'])
  expect(animatorOf(guard).time).toBeCloseTo(0.1)
})

/** Plays the same in a game that has the code for models from the start, and in one whose fetch of it never ends. */
async function withAndWithoutCode(scene, play) {
  const [early, late] = [await start(scene), await start(scene)]
  await early.engine.system(ModelCode).get()
  delay(late)
  return [await play(early), await play(late)]
}

test('the first animator reads what it was just told, is in the save of that tick, and holds up no tick', async () => {
  let seen
  function Order() {
    const engine = useEngine()
    useTick(() => {
      if (engine.tick !== 4) return
      const animator = animatorOf(engine.actor('guard'))
      animator.play('Run')
      animator.setWeight('Walk', 0.5)
      animator.speed = 2
      seen = [animator.clip, animator.speed, animator.getWeight('Walk'), engine.save()]
    })
    return (
      <From tick={3}>
        <Actor name="guard" model="/guard.glb" animation="Idle" />
      </From>
    )
  }
  const [early, late] = await withAndWithoutCode(<Order />, ({ engine }) => {
    engine.step(8)
    return Promise.all([engine.tick, ...seen])
  })
  expect(late.slice(0, 4)).toEqual([8, 'Run', 2, 0.5])
  expect(late[4].actors.guard.animation.tracks.map(({ clip }) => clip)).toEqual(['Run', 'Walk'])
  expect(late).toEqual(early)
})

test('an animator knows its clips and bones in the effect that mounts the first animated actor', async () => {
  let seen
  function Slider() {
    const actor = useRef(null)
    useLayoutEffect(() => {
      const animator = animatorOf(actor)
      seen = [animator.clip, animator.duration, animator.bone('box').name]
    }, [])
    return (
      <Actor ref={actor} clips={slide} animation="Slide">
        <group name="box" />
      </Actor>
    )
  }
  await start(<Slider />)
  expect(seen).toEqual(['Slide', 1, 'box'])
})

test('animatorOf says what it needs', async () => {
  const game = await start(<Light name="lamp" />)
  expect(() => animatorOf(game.actor('lamp'))).toThrow('<Light name="lamp"> has no animator')
  expect(() => animatorOf({ current: null })).toThrow('an empty ref')
  expect(() => animatorOf('lamp')).toThrow('engine.actor(name)')
})

test('a save taken before the code for an animation prop has come goes on as the game did', async () => {
  const saves = []
  function Slider() {
    const engine = useEngine()
    const [shown, setShown] = useSaved('shown', false)
    useTick(() => {
      if (engine.tick !== 3) return
      setShown(true)
      saves.push(engine.save())
    })
    return (
      shown && (
        <Actor clips={slide} animation={{ clip: 'Slide', speed: 2 }}>
          <group name="box" />
        </Actor>
      )
    )
  }
  const [game, other] = [await start(<Slider />), await start(<Slider />)]
  await game.step(14)
  await other.engine.load(await saves[0])
  await other.step(10)
  expect(game.actor('box').position.x).toBeCloseTo(20)
  expect(other.actor('box').position.x).toBe(game.actor('box').position.x)
})

test.each([
  ['a model', { model: '/guard.glb', animation: 'Walk' }],
  ['a file of clips', { clips: '/guard.glb', animation: 'Walk' }],
  ['keys', { clips: slide, animation: 'Slide' }],
])(
  'a game that fetches the code to animate %s plays back in one that has it, and the other way round',
  async (_, props) => {
    const scene = (
      <From tick={3}>
        <Actor name="guard" {...props}>
          <Actor name="box" shape="box" />
        </Actor>
      </From>
    )
    for (const ready of [0, 1]) {
      const games = [await start(scene), await start(scene)]
      await games[ready].engine.system(ModelCode).get()
      const recorder = await games[0].engine.record()
      await games[0].step(10)
      const replay = await games[1].engine.replay(recorder.stop())
      await games[1].step(10)
      const [played, repeated] = games.map((game) => animatorOf(game.actor('guard')).save())
      expect(played.tracks[0].time).toBeGreaterThan(0)
      expect([repeated, replay.divergence]).toEqual([played, undefined])
    }
  },
)

test('an actor that leaves before its code has come is not animated', async () => {
  const game = await start(null)
  const { arrive } = delay(game)
  const actor = { current: null }
  void game.rerender(<Actor ref={actor} clips={slide} animation="Slide" />)
  const gone = actor.current
  const left = game.rerender(null)
  arrive()
  await left
  expect([gone.playback, game.engine.tasks.list().some(({ name }) => name === 'animation')]).toEqual([null, false])
})

test('if the code for models does not come, that is reported and the game runs on', async () => {
  const game = await start(null)
  const { fail } = delay(game)
  const shown = game.rerender(<Actor name="guard" model="/guard.glb" animation="Walk" />)
  fail(new Error('offline'))
  await shown
  await game.step(3)
  expect([game.engine.tick, game.actor('guard').children[0].name]).toEqual([3, 'placeholder'])
  expect(logged(game).toSorted()).toEqual([
    expect.stringMatching(/Could not load the model.*offline/),
    expect.stringMatching(/animations did not load.*offline/),
  ])
})
