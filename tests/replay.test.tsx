import { readFileSync } from 'node:fs'
import { useFrame } from '@react-three/fiber'
import { Actor, ThirdPersonCamera, useAction, useEngine, useFpsControls, useMessage } from 'footlight'
import { useRef } from 'react'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { logged, play, quiet } from './play.js'
import { Moth, potter, stateOf, throughJson, Yard } from './replay-scene.js'

async function recorded(scene = <Yard />, act = potter, options = {}) {
  const game = await play(scene, { seed: 3, ...options })
  await game.step(10)
  const recorder = await game.engine.record()
  await act(game)
  return { game, data: throughJson(recorder.stop()), state: stateOf(game) }
}

test.each([24, 60, 144])(
  'keys, sticks, turns, HUD presses and a pause replay at %i frames a second',
  async (frameRate) => {
    const { data, state } = await recorded()
    expect([state.tick, state.poses.length]).toEqual([110, 5])
    const game = await play(<Yard />, { frameRate })
    const replay = await game.engine.replay(data)
    expect([game.engine.tick, replay.start, replay.end, replay.playing]).toEqual([10, 10, 110, true])
    await game.step(100)
    expect(stateOf(game)).toEqual(state)
    expect([replay.divergence, replay.playing, game.engine.paused]).toEqual([undefined, false, false])
  },
)

test('live input is ignored until the very last tick, long after the last entry, and then counts', async () => {
  const { data, state } = await recorded(<Yard />, (game) => game.step(30))
  const game = await play(<Yard />)
  await game.engine.replay(data)
  await game.hold(['right', 'use'], { ticks: 28 })
  await game.hud.press('Drop')
  await game.press('right')
  expect(stateOf(game)).toEqual(state)
  await game.press('right')
  expect(game.actor('player').position.x).toBeGreaterThan(0)
})

test('a key that was down at the start is down in the playback, and one down at the end comes up', async () => {
  const heard = []
  function Listener() {
    useAction('forward', undefined, { onRelease: () => heard.push('release') })
    return null
  }
  const first = await play(<Yard />)
  first.engine.journal.post('action', { name: 'forward', value: 1 })
  await first.step(5)
  const recorder = await first.engine.record()
  await first.step(20)
  const game = await play(
    <Yard>
      <Listener />
    </Yard>,
  )
  await game.engine.replay(recorder.stop())
  await game.step(20)
  expect(stateOf(game)).toEqual(stateOf(first))
  await game.step(20)
  expect(game.actor('player').position).toEqual(first.actor('player').position)
  expect(heard).toEqual([])
})

test('seeking back and forward gives the state that each tick had', async () => {
  const { game, data } = await recorded()
  const replay = await game.engine.replay(data)
  const states = new Map([[10, stateOf(game)]])
  while (replay.playing) await game.step().then(() => states.set(game.engine.tick, stateOf(game)))
  await game.hold('left', { ticks: 5 })
  game.engine.pause()
  for (const tick of [110, 61, 60, 10, 31, 32, 109, 62]) {
    await replay.seek(tick)
    expect(stateOf(game)).toEqual(states.get(tick))
  }
  await Promise.all([replay.seek(20), replay.seek(1e6), replay.seek(45)])
  expect(stateOf(game)).toEqual(states.get(45))
  await replay.seek(-5)
  expect([game.engine.tick, game.engine.paused, replay.divergence]).toEqual([10, true, undefined])
  await expect(replay.seek(1.5)).rejects.toThrow('seek(1.5) needs a whole number')
})

test('stop hands the game back where it is', async () => {
  const { game, data } = await recorded()
  const replay = await game.engine.replay(data)
  await game.step(10)
  replay.stop()
  const { z } = game.actor('player').position
  await game.step(40)
  expect([replay.playing, game.actor('player').position.z, game.engine.tagged('coin')]).toEqual([false, z, []])
})

test('a recording may begin or end in the pause menu, and be watched from it', async () => {
  const game = await play(<Yard />)
  await game.press('pause')
  const recorder = await game.engine.record()
  await game.hud.press('Cheat')
  await game.hud.press('Resume')
  await game.hold('forward', { ticks: 9 })
  await game.press('pause')
  const [data, state] = [recorder.stop(), stateOf(game)]
  for (const watcher of [game, await play(<Yard />)]) {
    await watcher.engine.replay(data)
    await watcher.step(10)
    expect([stateOf(watcher), watcher.engine.paused]).toEqual([state, true])
  }
})

test.each([
  ['one of few', 4, [2]],
  ['several of few', 4, [1, 3]],
  ['one of more than are followed', 140, [137]],
])('a nanometre planted in %s is found by tick and actor', async (_name, count, faulty) => {
  const scene = (nudgeAt) => (
    <Yard>
      {Array.from({ length: count }, (_, i) => (
        <Moth key={i} name={`moth ${i}`} nudgeAt={faulty.includes(i) ? nudgeAt : -1} />
      ))}
    </Yard>
  )
  const { data } = await recorded(scene(-1), (game) => game.hold('forward', { ticks: 40 }))
  const game = quiet(await play(scene(37)))
  const replay = await game.engine.replay(data)
  await replay.seek(37)
  expect(replay.divergence).toBeUndefined()
  await replay.seek(replay.end)
  expect(replay.divergence).toEqual({ tick: 37, actor: `moth ${faulty[0]}` })
  expect(logged(game, 'warn')).toEqual([
    `The replay differs from its recording from tick 37 on, in the actor "moth ${faulty[0]}".`,
  ])
})

test('a resting actor that is moved from outside diverges, and one that only frames move does not', async () => {
  function Vane() {
    const vane = useRef(null)
    useFrame((_state, delta) => (vane.current.rotation.y += delta))
    return <Actor ref={vane} name="vane" />
  }
  const scene = (
    <Yard>
      <Vane />
      <Actor name="post" />
    </Yard>
  )
  const { data } = await recorded(scene)
  const game = quiet(await play(scene, { frameRate: 144 }))
  const replay = await game.engine.replay(data)
  await game.step(70)
  game.actor('post').position.y = 1
  await game.step(30)
  expect(replay.divergence).toEqual({ tick: 80, actor: 'post' })
})

test("a game's own messages replay, and one that is not JSON is warned of", async () => {
  const heard = []
  function Radio() {
    useMessage('radio', (payload) => heard.push(structuredClone(payload)))
    return null
  }
  const scene = (
    <Yard>
      <Radio />
    </Yard>
  )
  const { game, data } = await recorded(scene, async (live) => {
    const payload = { volume: 1 }
    quiet(live).engine.journal.post('radio', payload)
    live.engine.journal.post('beacon', new Vector3())
    await live.step(2)
    payload.volume = 2
  })
  await (await game.engine.replay(data)).seek(12)
  expect(heard).toEqual([{ volume: 1 }, { volume: 1 }])
  expect(logged(game, 'warn')).toEqual([expect.stringContaining('The message "beacon" is not JSON')])
})

test('loading a save ends a recording and a playback', async () => {
  const game = quiet(await play(<Yard />))
  const save = await game.engine.save()
  const recorder = await game.engine.record()
  await game.hold('forward', { ticks: 12 })
  await game.engine.load(save)
  await game.step(30)
  expect(logged(game, 'warn')[0]).toContain('ended at tick 12, because a save was loaded')
  const replay = await game.engine.replay(recorder.stop())
  await game.engine.load(save)
  expect([replay.end, replay.playing, game.engine.journal.playing]).toEqual([12, false, false])
})

test('a damaged or newer recording is refused whole, and a playback that is under way goes on', async () => {
  const { game, data, state } = await recorded()
  const edited = (edit) => {
    const copy = structuredClone(data)
    edit(copy)
    return copy
  }
  const other = await play(<Yard />, { tickRate: 30 })
  const replay = await game.engine.replay(data)
  await game.step(30)
  const before = stateOf(game)
  for (const [bad, reason] of [
    [null, 'it is null'],
    [JSON.stringify(data), 'Give it to JSON.parse'],
    [data.start, 'it is a save'],
    [{ ...data, start: undefined }, 'start is missing'],
    [{ stop: () => data }, 'it is the recorder'],
    [{ ...data, version: 2 }, 'version is 2, and this Footlight plays up to 1'],
    [{ ...data, end: 1e9 }, 'end is 1000000000. It must be from 10 to 216010'],
    [edited(({ checks }) => checks.ticks.pop()), 'checks.ticks has 99 entries'],
    [edited(({ journal }) => journal.reverse()), /journal\[\d+\]\.tick is/],
    [edited(({ journal }) => (journal[0].payload.value = 'full')), 'journal[0].payload.value is "full"'],
    [edited(({ journal }) => journal.shift()), 'does not match its checksum'],
    [edited(({ held }) => (held.self = held)), 'nested over 128 deep'],
    [(await other.engine.record()).stop(), 'tickRate is 30'],
  ]) {
    await expect(game.engine.replay(bad)).rejects.toThrow(reason)
    expect(stateOf(game)).toEqual(before)
  }
  await game.step(70)
  expect([stateOf(game), replay.divergence]).toEqual([state, undefined])
})

test('a recording of version 1 still plays, whatever the order of its members', async () => {
  const reversed = (_key, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).toReversed()) : value
  const text = readFileSync(new URL('fixtures/recording-v1.json', import.meta.url), 'utf8')
  for (const data of [JSON.parse(text), JSON.parse(text, reversed)]) {
    const game = await play(<Yard />)
    const replay = await game.engine.replay(data)
    await replay.seek(replay.end)
    expect([data.version, replay.divergence]).toEqual([1, undefined])
    expect(game.engine.tagged('coin').map(({ position }) => position.y)).toEqual([30, 59, 61])
  }
})

test('a shot straight after a turn of the camera goes the same way in the playback', async () => {
  const yaws = []
  function Gunner() {
    const player = useFpsControls()
    useAction('primary', () => yaws.push(player.yaw))
    return <Actor name="moth" />
  }
  const { game, data } = await recorded(<Gunner />, async (live) => {
    live.aimAt([-5, 1.7, 0])
    await live.press('primary')
  })
  await game.engine.replay(data)
  await game.step()
  expect(yaws).toEqual([expect.closeTo(Math.PI / 2), yaws[0]])
})

test('a shot along a third-person camera that has just been turned goes the same way in the playback', async () => {
  const aims = []
  function Gunner() {
    const { camera } = useEngine()
    useAction('primary', () => aims.push(camera.getWorldDirection(new Vector3()).x))
    return (
      <>
        <Actor name="player" />
        <Actor name="moth" />
        <ThirdPersonCamera target="player" />
      </>
    )
  }
  const { game, data } = await recorded(<Gunner />, async (live) => {
    live.aimAt([50, 1, 0])
    await live.press('primary')
  })
  await game.engine.replay(data)
  await game.step()
  expect(aims).toEqual([expect.closeTo(1, 1), aims[0]])
})

test('a turn to look straight ahead is the same in a playback, to the sign of its zero', async () => {
  const { data, game } = await recorded(<Yard />, async (game) => {
    for (const x of [1, 0]) {
      game.aimAt([game.camera.position.x + x, 0, game.camera.position.z - 5])
      await game.step(1)
    }
  })
  const { look } = (await game.engine.save()).actors.player
  await (await game.engine.replay(data)).seek(data.end)
  expect((await game.engine.save()).actors.player.look).toEqual(look)
})
