import { Actor, useSaved, useTick } from 'footlight'
import { Physics } from 'footlight/physics'
import { expect, onTestFinished, test, vi } from 'vitest'
import { logged, play } from './play.js'
import { viaJson } from './saves-scene.js'

function Crates() {
  const [list, setList] = useSaved('crates', [0])
  useTick(() => setList((all) => (all.length < 3 ? [...all, all.length] : all)))
  return list.map((x) => <Actor key={x} name={`crate ${x}`} shape="box" position={[2 * x, 0, 0]} body="box" />)
}

test('a save whose state makes the scene throw is refused, and the game plays on as it would have', async () => {
  const muted = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => muted.mockRestore())
  const scene = (
    <Physics>
      <Crates />
    </Physics>
  )
  const [game, twin] = [await play(scene, { seed: 1 }), await play(scene, { seed: 1 })]
  const bad = { ...viaJson(await game.engine.save()), state: { crates: null } }
  for (let round = 0; round < 2; round++) {
    for (const each of [game, twin]) await each.step(5)
    await expect(game.engine.load(bad)).rejects.toThrow('The save was refused: its state made the scene throw')
  }
  for (const each of [game, twin]) await each.step(5)
  expect(game.engine.tick).toBe(15)
  expect(game.actor('crate 2').position.toArray()).toEqual(twin.actor('crate 2').position.toArray())
  expect(logged(game)).toEqual([])
})

test('stepping waits for a load that the game begins, and runs the rest of its ticks after it', async () => {
  const game = await play(null)
  const { engine } = game
  await game.step(2)
  const checkpoint = await engine.save()
  let loading: Promise<void> | undefined
  engine.tasks.add({ tick: () => void (engine.tick === 6 && (loading ??= engine.load(checkpoint))) })
  await game.step(8)
  expect(engine.tick).toBe(5)
})
