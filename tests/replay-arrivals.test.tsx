import { Actor, Level, NavAgent, useEngine, useSaved, useTick } from 'footlight'
import { NavMesh } from 'footlight/navmesh'
import { Physics } from 'footlight/physics'
import { readFileSync } from 'node:fs'
import { Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { play } from './play.js'
import { throughJson } from './replay-scene.js'
import { folderOf } from './world-files.js'

const ASSETS = { assets: 'stories/public' }

function From({ tick, children }) {
  const engine = useEngine()
  const [shown, setShown] = useSaved('shown', false)
  useTick(() => engine.tick === tick && setShown(true))
  return shown && children
}

const lateLantern = (
  <Physics>
    <From tick={200}>
      <Actor name="lantern" model="/lantern.glb" body="box" position={[0, 50, 0]} />
    </From>
  </Physics>
)

/** `engine.step` does not wait for files, so what tick `asked` wants arrives only at tick `late`, as in a browser. */
async function recordLate(scene, late, after) {
  const game = await play(scene, ASSETS)
  const recorder = await game.engine.record()
  game.engine.step(late)
  if (after > 0) await game.step(after)
  return { game, data: throughJson(recorder.stop()) }
}

test('a body whose model came at tick 212 appears at tick 212, however soon the file is there', async () => {
  const { game: first, data } = await recordLate(lateLantern, 212, 30)
  expect(data.journal).toEqual([{ tick: 212, type: 'arrived', payload: 'model /lantern.glb', between: 'load' }])
  const { y } = first.actor('lantern').position
  expect(y).toBeCloseTo(50 - (9.81 * 0.5 ** 2) / 2, 1)
  for (const game of [await play(lateLantern, ASSETS), first]) {
    const replay = await game.engine.replay(data)
    await game.step(205)
    await vi.waitFor(() => expect(game.engine.heaps.dump('assets')).not.toEqual([]))
    await game.step(6)
    expect(game.actor('lantern').children).toHaveLength(0)
    await game.step(1)
    expect([game.actor('lantern').children.length, game.actor('lantern').position.y]).toEqual([1, 50])
    await replay.seek(replay.end)
    expect([game.actor('lantern').position.y, replay.divergence]).toEqual([y, undefined])
  }
})

test('a playback waits for a file that is later than it was', async () => {
  const { data } = await recordLate(lateLantern, 212, 30)
  const game = await play(lateLantern, ASSETS)
  const replay = await game.engine.replay(data)
  game.engine.advance(4)
  game.engine.step(10)
  expect(game.engine.tick).toBe(212)
  await game.step(30)
  expect([game.engine.tick, replay.divergence]).toEqual([242, undefined])
})

test('a file that had not come when the recording stopped comes only after the playback', async () => {
  const { data } = await recordLate(lateLantern, 220, 0)
  const game = await play(lateLantern, ASSETS)
  const replay = await game.engine.replay(data)
  await game.step(220)
  expect([game.actor('lantern').children.length, replay.divergence]).toEqual([0, undefined])
  await game.step(2)
  expect(game.actor('lantern').children).toHaveLength(1)
})

test('a <Level> whose model came four ticks after it had mounted plays on, and calls onLoad at that tick', async () => {
  const { assets } = folderOf({
    'hall.xml': '<level><Actor model="lantern.glb"/></level>',
    'lantern.glb': readFileSync('stories/public/lantern.glb'),
  })
  const loads = []
  let onMount
  const mounted = new Promise((resolve) => (onMount = resolve))
  function Hall() {
    const engine = useEngine()
    return (
      <From tick={2}>
        <Level ref={onMount} src="/hall.xml" onLoad={() => loads.push(engine.tick)} />
      </From>
    )
  }
  const first = await play(<Hall />, { assets })
  const recorder = await first.engine.record()
  first.engine.step(5)
  await mounted
  first.engine.step(4)
  await first.step(10)

  const game = await play(<Hall />, { assets })
  const replay = await game.engine.replay(throughJson(recorder.stop()))
  await replay.seek(replay.end)
  expect([loads, game.engine.tick, replay.divergence]).toEqual([[9, 9], 19, undefined])
})

test('an agent sets off at the tick at which its navmesh was built', async () => {
  const scene = (
    <From tick={2}>
      <NavMesh>
        <Actor static shape="box" size={[8, 0.2, 8]} position={[0, -0.1, 0]} />
        <NavAgent name="agent" position={[-3, 0, 0]} to={[3, 0, 0]} />
      </NavMesh>
    </From>
  )
  const { game: first, data } = await recordLate(scene, 20, 30)
  expect(first.actor('agent').position.x).toBeGreaterThan(-2.9)
  const game = await play(scene)
  const replay = await game.engine.replay(data)
  await game.step(5)
  await vi.waitFor(() => expect(game.engine.arrivals.here).toBe(1), 20_000)
  await game.step(45)
  expect([game.actor('agent').position, replay.divergence]).toEqual([first.actor('agent').position, undefined])
})

test('a pointer event reaches its handler at the same tick with the same point, and a live one is ignored', async () => {
  const heard = []
  function Board() {
    const engine = useEngine()
    const [marks, setMarks] = useSaved('marks', [])
    const mark = ({ point, shiftKey, object, eventObject, stopPropagation }) => {
      stopPropagation()
      heard.push([engine.tick, shiftKey, object.parent === eventObject])
      setMarks([...marks, point.toArray()])
    }
    return (
      <Actor name="board" shape="box" onClick={mark}>
        {marks.map((position, i) => (
          <Actor key={i} tags={['mark']} position={position} />
        ))}
      </Actor>
    )
  }
  const click = (game, x) => {
    const board = game.actor('board')
    const event = { point: new Vector3(x, 0.1, 0), shiftKey: true, object: board.children[0], eventObject: board }
    board.__r3f.handlers.onClick({ ...event, stopPropagation() {} })
  }
  const first = await play(<Board />)
  const recorder = await first.engine.record()
  await first.step(7)
  click(first, 0.25)
  await first.step(3)
  const game = await play(<Board />)
  const replay = await game.engine.replay(throughJson(recorder.stop()))
  click(game, 0.5)
  await game.step(10)
  expect(heard).toEqual([
    [7, true, true],
    [7, true, true],
  ])
  expect(game.engine.tagged('mark').map(({ position }) => position.toArray())).toEqual([[0.25, 0.1, 0]])
  expect(replay.divergence).toBeUndefined()
})
