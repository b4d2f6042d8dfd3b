import {
  Actor,
  animatorOf,
  Button,
  CinematicCamera,
  Clouds,
  Emitter,
  Hud,
  ScreenDistort,
  Skybox,
  Sound,
  ThirdPersonCamera,
  TopDownCamera,
  useEngine,
  useFpsControls,
  useSaved,
  useSaveSlots,
  useScreenDistort,
  useSound,
  useTick,
} from 'footlight'
import { useEffect } from 'react'
import { expect, test } from 'vitest'
import { play, quiet } from './play.js'
import { expectSamePlay, start } from './saved-systems-kit.js'

/** The ticks at which a scene's acts begin, and which of them it is in. */
function useAct(...ticks) {
  const engine = useEngine()
  const [act, setAct] = useSaved('act', 0)
  useTick(() => void (engine.tick === ticks[act] && setAct(act + 1)))
  return act
}

test('animations go on through fades, calls and weights, and each event comes once', async () => {
  function Scene({ note }) {
    const engine = useEngine()
    const act = useAct(10, 60)
    const events = [{ name: 'step', time: 0.25 }]
    const animation = { clip: ['Idle', 'Walk', 'Attack'][act], loop: act < 2, events, onEvent: note, onEnd: note }
    useTick(() => {
      if (engine.tick === 20) animatorOf(engine.actor('b')).play('Run', { fade: 0.5, speed: 1.3 })
      if (engine.tick === 30) animatorOf(engine.actor('a')).setWeight('Run', 0.4)
    })
    return ['a', 'b'].map((name) => <Actor key={name} name={name} model="guard.glb" animation={animation} />)
  }
  const read = (engine) => ['a', 'b'].map((name) => animatorOf(engine.actor(name)).save())
  const { text } = await expectSamePlay(Scene, { moments: [0, 11, 25, 35, 65], length: 130, read })
  for (const words of ['["step","Walk"]', '["Attack"]']) expect(text).toContain(words)
})

function Player() {
  useFpsControls({ position: [1, 0, 5], yaw: 0.4 })
  return null
}

test.each([false, true])('cameras go on in mid-blend and on their rails (with a player: %s)', async (player) => {
  function Scene({ note }) {
    const engine = useEngine()
    const act = useAct(10, 25, 70, 100)
    const path = [0, 1, 2].map((i) => [i * 3, 2 + (i % 2), 4])
    useTick(() => engine.actor('cart').position.set(engine.time * 3, engine.time, 0))
    return (
      <>
        {player && <Player />}
        <Actor name="cart" shape="box" />
        <TopDownCamera active={act > 0 && act < 4} target="cart" blendTime={0.5} fov={30} />
        {act === 2 && <CinematicCamera path={path} duration={0.6} blendTime={0.3} onEnd={() => note('cut')} />}
        <ThirdPersonCamera active={act === 3} target="cart" blendTime={0.2} />
      </>
    )
  }
  const read = ({ camera }) => [...camera.position, ...camera.quaternion, camera.fov]
  const { text } = await expectSamePlay(Scene, { moments: [5, 15, 30, 65, 75, 105], length: 70, read })
  expect(text.match(/cut/g)).toHaveLength(1)
})

function Noises({ note }) {
  const engine = useEngine()
  const thud = useSound('/sounds/thud.wav', { onEnd: () => note('thud over') })
  const hum = useSound('/sounds/hum.wav', { loop: true })
  useTick(() => void (engine.tick % 50 === 5 && thud.play({ position: [1, 2, 3] })))
  useEffect(() => note(hum.play({ fadeIn: 1 }).state), [hum, note])
  return (
    <>
      <Sound name="music" src="/sounds/bell.wav" loop speed={1.5} />
      <Sound src="/sounds/thud.wav" onEnd={() => note('opening over')} />
    </>
  )
}

test('sounds go on from where they were, and end once', async () => {
  const read = (engine) => engine.actor('music').voice.time
  const { text } = await expectSamePlay(Noises, { moments: [0, 10, 40], length: 60, read })
  expect(text.match(/opening over/g)).toHaveLength(1)
  expect(text.match(/thud over/g)).toHaveLength(2)
})

test('after a load the history holds what is playing, and no one-shot that was over', async () => {
  const { engine, game } = await start(Noises)
  await game.step(40)
  const save = await engine.save()
  await game.step(20)
  for (const each of [game, (await start(Noises)).game]) {
    await each.engine.load(save)
    expect(each.sounds.map(({ src }) => src).toSorted()).toEqual(['/sounds/bell.wav', '/sounds/hum.wav'])
    expect(each.sounds.every(({ tick, playing }) => tick === 0 && playing)).toBe(true)
  }
})

test('the sky, clouds, waves and blur are as they were when time jumps either way', async () => {
  function Scene({ note }) {
    const engine = useEngine()
    const act = useAct(10, 40)
    const distort = useScreenDistort()
    useTick(() => {
      if (engine.tick % 30 === 5) distort.shockWave([engine.tick, 0, 0])
      if (engine.tick % 30 === 8) distort.blur(engine.time / 2, { duration: 0.4 })
      note(...distort.waves.flatMap(({ point, start: time, radius }) => [point, time, radius]), distort.blurAmount)
    })
    return (
      <>
        <ScreenDistort />
        <Skybox name="sky" hour={6} dayLength={60} />
        <Clouds name="clouds" wind={[10 + act * 30, 0, 0]} />
      </>
    )
  }
  const read = (engine) => {
    engine.actor('clouds').pose(engine.time)
    return [engine.actor('sky').hour, ...engine.actor('clouds').field.cloudDrift.value]
  }
  await expectSamePlay(Scene, { moments: [0, 20, 60], length: 40, read })
})

test('a stream of particles is there at once after a load, and a burst is not repeated', async () => {
  const Scene = () => (
    <>
      <Emitter name="stream" rate={60} life={1} />
      <Emitter name="bang" rate={0} burst={50} life={1} />
    </>
  )
  const counts = (engine) => ['stream', 'bang'].map((name) => engine.actor(name).count)
  const { engine } = await start(Scene)
  engine.step(200, { draw: false })
  const [save, [stream]] = [await engine.save(), counts(engine)]
  engine.step(200, { draw: false })
  engine.actor('bang').burst()
  for (const each of [engine, (await start(Scene)).engine]) {
    await each.load(save)
    for (const ticks of [0, 1, 205]) {
      each.step(ticks, { draw: false })
      expect(Math.abs(counts(each)[0] - stream)).toBeLessThanOrEqual(1)
      expect(counts(each)[1]).toBe(0)
    }
  }
})

test('a save menu works in renderGame, and says what failed', async () => {
  function Menu() {
    const { slots, error, save, load } = useSaveSlots('game')
    return (
      <Hud>
        <Button onClick={() => void save('quick', 'The hall')}>Save</Button>
        <Button onClick={() => void load('quick')}>Load</Button>
        <p>{error?.message ?? slots[0]?.label}</p>
      </Hud>
    )
  }
  const game = quiet((await start(Menu)).game)
  const shown = () => expect.poll(() => game.hud.text, { interval: 5 })
  await game.hud.press('Load')
  await shown().toContain('Could not load the slot "quick": it is empty.')
  const { tick } = game.engine
  await game.hud.press('Save')
  await shown().toContain('The hall')
  await game.step(30)
  await game.hud.press('Load')
  await expect.poll(() => game.engine.tick, { interval: 5 }).toBe(tick)
})

test("a step waits for a slot that a tick loads, as at a hero's death", async () => {
  let died = false
  function Checkpoint() {
    const engine = useEngine()
    const { save, load } = useSaveSlots('game')
    useTick(() => {
      if (died) return
      if (engine.tick === 4) void save('auto')
      died = engine.tick === 19
      if (died) void load('auto')
    })
    return null
  }
  const { game } = await start(Checkpoint)
  await game.step(30)
  // The save is of tick 5, and 10 of the 30 are left at the death.
  expect(game.engine.tick).toBe(15)
})

test('a young emitter has the same age in a loaded game as in the one that was saved', async () => {
  const game = await play(null)
  await game.step(1)
  await game.rerender(<Emitter name="smoke" life={5} />)
  await game.step(40)
  const save = await game.engine.save()
  const ages = async () => {
    const all = []
    for (let i = 0; i < 60; i++) all.push((await game.step(1), await game.engine.save()).actors.smoke.emitter.age)
    return all
  }
  const played = await ages()
  await game.engine.load(save)
  expect(await ages()).toEqual(played)
})
