import { useFrame } from '@react-three/fiber'
import { Actor, Actors, useAction, useRandom, useSaved, useTick } from 'footlight'
import { useLayoutEffect, useRef } from 'react'
import { Matrix4 } from 'three'
import { expect, test } from 'vitest'
import { play } from './play.js'
import { viaJson } from './saves-scene.js'

function Spinner({ x }) {
  const ref = useRef(null)
  useTick(() => void (ref.current.rotation.y += 1))
  return <Actor ref={ref} tags={['spinner']} shape="box" position={[x, 0, 0]} />
}

function Spinners() {
  const [list, setList] = useSaved<number[]>('spinners', [])
  const random = useRandom('places')
  useTick(() => setList([random(), ...list].slice(0, 6)))
  return list.map((x) => <Spinner key={x} x={x} />)
}

const spinners = ({ engine }) => engine.tagged('spinner').map(({ position, rotation }) => [position.x, rotation.y])

test('spawned things come back with their turns and their order, in a new game and in an older one', async () => {
  const [game, fresh] = [await play(<Spinners />, { seed: 1 }), await play(<Spinners />, { seed: 2 })]
  await game.step(10)
  const save = viaJson(await game.engine.save())
  await game.step(2)
  const expected = spinners(game)
  await game.step(20)
  for (const each of [game, fresh]) {
    await each.engine.load(save)
    expect(each.engine.tick).toBe(10)
    await each.step(2)
    expect(spinners(each)).toEqual(expected)
  }
})

test("a load never turns r3f's clock back, or forward", async () => {
  const deltas = []
  const Watch = () => useFrame((_, delta) => void deltas.push(delta))
  const game = await play(<Watch />)
  const early = await game.engine.save()
  await game.step(30)
  const late = await game.engine.save()
  for (const save of [early, late]) {
    await game.engine.load(save)
    deltas.length = 0
    await game.step(2)
    for (const delta of deltas) expect(delta).toBeCloseTo(1 / 60)
    expect(deltas).toHaveLength(2)
  }
})

test('a save that is asked for in a tick is of the end of that tick', async () => {
  const game = await play(<Spinners />)
  let saving: Promise<unknown> | undefined
  game.engine.tasks.add({ tick: () => void (saving ??= game.engine.save()) })
  game.engine.step(5)
  expect(await saving).toMatchObject({ tick: 1, state: { spinners: [expect.any(Number)] } })
})

test('a checkpoint that the game saves in a tick has reached it by the next tick of a step', async () => {
  const game = await play(<Spinners />)
  const { engine } = game
  let reached: number | undefined
  const checkpoint = async () => {
    await engine.save()
    reached = engine.tick
  }
  engine.tasks.add({ tick: () => void (engine.tick === 2 && checkpoint()) })
  await game.step(30)
  expect([reached, engine.tick]).toEqual([3, 30])
})

test('what was moved after the save goes back to its props, and copies are kept', async () => {
  const game = await play(
    <>
      <Actor name="wall" static shape="box" position={[1, 2, 3]} />
      <Actors
        name="row"
        shape="box"
        transforms={[
          [0, 0, 0],
          [1, 0, 0],
        ]}
      />
    </>,
  )
  const [wall, row] = [game.actor('wall'), game.actor('row')]
  row.set(1, { position: [5, 0, 0] })
  const save = viaJson(await game.engine.save())
  wall.teleport([0, 0, 0])
  wall.visible = false
  for (const copy of [0, 1]) row.set(copy, { position: [9, 0, 0] })
  await game.engine.load(save)
  expect([wall.visible, ...wall.position]).toEqual([true, 1, 2, 3])
  expect([0, 1].map((copy) => row.getMatrixAt(copy, new Matrix4()).elements[12])).toEqual([0, 5])
})

test('a held action is not pressed again, and its release is heard', async () => {
  const heard = []
  function Listener() {
    useAction('jump', () => void heard.push('press'), { onRelease: () => heard.push('release') })
    return null
  }
  const [game, fresh] = [await play(<Listener />), await play(<Listener />)]
  await game.hold('jump', { ticks: 3 })
  await fresh.engine.load(viaJson(await game.engine.save()))
  await fresh.step()
  expect(heard).toEqual(['press', 'release'])
})

test('a bad save is refused by name and place, and changes nothing', async () => {
  const game = await play(<Spinners />)
  const good = await game.engine.save()
  await game.step(3)
  const before = await game.engine.save()
  for (const [bad, message] of [
    [null, 'it is null'],
    [JSON.stringify(good), 'JSON.parse'],
    [{}, 'version is missing'],
    [Promise.resolve(good), 'Await engine.save()'],
    [{ ...good, version: 2 }, 'reads up to 1'],
    [{ ...good, gameVersion: 2 }, 'A newer game wrote it'],
    [{ ...good, gameVersion: 0 }, 'no migrations[1]'],
    [{ ...good, tick: -1 }, 'tick is -1'],
    [{ ...good, tickRate: 30 }, 'tickRate is 30'],
    [{ ...good, random: { a: [1] } }, 'random.a is [1]'],
    [{ ...good, random: { a: [0.5, 1, 2, 1e99] } }, '4 whole numbers of 32 bits'],
    [{ ...good, actors: { 'a/b': { position: [1, '2', 3] } } }, 'actors["a/b"].position is [1, "2", 3]'],
    [{ ...good, state: { deep: JSON.parse('['.repeat(500) + ']'.repeat(500)) } }, 'nested over 100 deep'],
  ]) {
    await expect(game.engine.load(bad)).rejects.toThrow(message)
    expect(await game.engine.save()).toEqual(before)
  }
  expect(game.engine.paused).toBe(false)
})

test('a save that proves bad only once it has mounted things is undone', async () => {
  const Maybe = () =>
    useSaved('row', false)[0] ? <Actors name="row" shape="box" transforms={[[0, 0, 0]]} /> : <Spinners />
  const game = await play(<Maybe />)
  await game.step(3)
  const [before, expected] = [await game.engine.save(), spinners(game)]
  const bad = { ...before, tick: 0, state: { row: true }, actors: { row: { copies: 7 } } }
  await expect(game.engine.load(bad)).rejects.toThrow('actors.row.copies is 7')
  expect(await game.engine.save()).toEqual(before)
  expect(spinners(game)).toEqual(expected)
})

test('migrations run in order on a copy, odd numbers survive, and what JSON cannot hold is named', async () => {
  const seen = []
  function Purse() {
    const state = useSaved('purse', {})
    useLayoutEffect(() => void seen.push(state))
    return null
  }
  const migrations = {
    2: (save) => void (save.state.purse = { gold: save.state.gold }),
    3: (save) => ({ ...save, state: { purse: { pence: save.state.purse.gold * 100, most: Infinity, owed: -0 } } }),
  }
  const { engine } = await play(<Purse />, { saveVersion: 3, migrations })
  const old = { ...(await engine.save()), gameVersion: 1, state: { gold: 2 } }
  await engine.load(old)
  await engine.load(viaJson(await engine.save()))
  const [purse, setPurse] = seen.at(-1)
  expect(purse).toEqual({ pence: 200, most: Infinity, owed: -0 })
  expect(old.state).toEqual({ gold: 2 })
  setPurse({ coins: new Map() })
  await expect(engine.save()).rejects.toThrow('state.purse.coins is a Map')
})

test('state that was set to undefined does not go back to its initial value', async () => {
  const seen = []
  function Hunter() {
    const [target, setTarget] = useSaved<string | undefined>('target', 'rat')
    useTick(() => {
      seen.push(target)
      setTarget(undefined)
    })
    return null
  }
  const [game, fresh] = [await play(<Hunter />), await play(<Hunter />)]
  await game.step()
  await fresh.engine.load(viaJson(await game.engine.save()))
  await fresh.step()
  expect(seen).toEqual(['rat', undefined])
})
