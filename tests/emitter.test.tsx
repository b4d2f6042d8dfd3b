import { Actor, Emitter } from 'footlight'
import { createRandom } from 'footlight/core'
import { StrictMode, useEffect, useRef } from 'react'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { logged, play, quiet } from './play.js'

const run = (game, ticks) => game.engine.step(ticks)

test('it keeps rate × life particles alive, at any tick rate', async () => {
  const random = createRandom(5)
  for (let i = 0; i < 12; i++) {
    const [rate, life, tickRate] = [0.5 + random() ** 2 * 9000, 0.2 + random() * 1.8, [30, 60, 144][i % 3]]
    const game = await play(<Emitter name="jet" rate={rate} life={life} />, { tickRate })
    run(game, tickRate * 3)
    expect(Math.abs(game.actor('jet').count - rate * life), JSON.stringify({ rate, life })).toBeLessThanOrEqual(1.01)
  }
})

test('prewarm starts it full, and without it it starts empty', async () => {
  const game = await play(
    <StrictMode>
      <Emitter name="warm" prewarm rate={100} life={2} />
      <Emitter name="cold" rate={100} life={2} />
    </StrictMode>,
  )
  expect([game.actor('warm').count, game.actor('cold').count]).toEqual([expect.closeTo(200, -0.4), 0])
})

test('bursts add up, die with their life, and can be removed', async () => {
  const game = await play(<Emitter name="pop" rate={0} burst={7} life={1} />)
  const pop = game.actor('pop')
  const counts = [pop.count]
  for (const act of [
    () => run(game, 30),
    () => pop.burst(100),
    () => run(game, 31),
    () => pop.burst(),
    () => pop.removeParticles(),
  ]) {
    act()
    counts.push(pop.count)
  }
  expect(counts).toEqual([7, 7, 107, 100, 107, 0])
  expect(() => pop.burst(NaN)).toThrow(/pop.*burst\(NaN\).*0 or more/)
})

test('while it is not emitting, what is alive lives on', async () => {
  const jet = (emitting) => <Emitter name="jet" prewarm emitting={emitting} rate={60} life={1} />
  const game = await play(jet(true))
  await game.rerender(jet(false))
  run(game, 30)
  expect(game.actor('jet').count).toBeCloseTo(30, -0.4)
  run(game, 31)
  expect(game.actor('jet').count).toBe(0)
})

test('a rate set through the ref outlasts a render', async () => {
  const game = await play(<Emitter name="jet" rate={10} life={1} />)
  game.actor('jet').rate = 120
  await game.rerender(<Emitter name="jet" rate={10} life={1} color="red" />)
  run(game, 90)
  expect(game.actor('jet').count).toBeCloseTo(120, -0.4)
})

test('a still emitter costs the CPU by the cohort and not by the particle', async () => {
  const game = await play(<Emitter name="jet" prewarm rate={50_000} life={2} />)
  run(game, 200)
  expect(game.actor('jet').cohorts.length).toBeLessThan(100_000 / 120)
})

test('it becomes a crowd by prop, by ref or by burst, and loses no particle', async () => {
  const game = await play(<Emitter name="jet" prewarm rate={3900} life={2} />)
  await game.rerender(<Emitter name="jet" prewarm rate={4100} life={2} />)
  expect(game.actor('jet').count).toBeCloseTo(7800, -0.6)
  for (const swell of [(jet) => (jet.rate = 50_000), (jet) => jet.burst(100_000)]) {
    const other = await play(<Emitter name="jet" rate={0} life={2} />)
    const jet = other.actor('jet')
    swell(jet)
    run(other, 119)
    expect(jet.count / jet.cohorts.length).toBeGreaterThan(120)
  }
})

function Blast() {
  const ref = useRef(null)
  useEffect(() => ref.current.teleport([50, 0, 0]), [])
  return <Emitter ref={ref} name="blast" preset="explosion" />
}

test('one that an effect puts in its place goes off there', async () => {
  const game = await play(<Blast />)
  run(game, 1)
  expect(game.actor('blast').bounds.getCenter(new Vector3()).x).toBeCloseTo(50)
})

test('a teleported parent leaves no trail, and at scale 0 its particles have no size', async () => {
  const game = await play(
    <Actor name="hero">
      <Emitter name="torch" rate={600} />
    </Actor>,
  )
  const [hero, torch] = [game.actor('hero'), game.actor('torch')]
  const boundsAfter = (change) => (torch.removeParticles(), change(), run(game, 1), torch.bounds)
  run(game, 3)
  expect(boundsAfter(() => hero.teleport([100, 0, 0])).min.x).toBeGreaterThan(95)
  expect(boundsAfter(() => hero.position.setX(200)).min.x).toBeLessThan(120)
  expect(
    boundsAfter(() => hero.scale.setScalar(0))
      .getSize(new Vector3())
      .length(),
  ).toBe(0)
})

test('an unmounted emitter frees its memory', async () => {
  const scene = (shown) => (
    <Actor>
      {shown && ['fire', 'smoke', 'sparks'].map((preset) => <Emitter key={preset} preset={preset} prewarm />)}
    </Actor>
  )
  const game = await play(scene(true))
  const bytes = () => game.engine.heaps.open('particles').totals.bytes
  expect(bytes()).toBeGreaterThan(0)
  await game.rerender(scene(false))
  run(game, 2)
  expect(bytes()).toBe(0)
})

test.each([
  [{ preset: 'fier' }, /preset "fier".*fire/],
  [{ rate: -1 }, /rate -1\. Give a number of 0 or more/],
  [{ rate: 1e9 }, /more than 1000000 particles/],
  [{ life: [1, NaN] }, /life .*\[least, most\]/],
  [{ spread: 45 }, /spread 45\. Give radians/],
  [{ color: ['red', 'blurple'] }, /color .*blurple/],
  [{ size: [] }, /size \[\]/],
])('%j is reported by name, and the game runs on', async (props, message) => {
  const game = quiet(await play(<Emitter name="jet" />))
  await game.rerender(<Emitter name="jet" {...props} />)
  run(game, 5)
  expect(logged(game)).toEqual([expect.stringMatching(message)])
  expect(logged(game)[0]).toContain('jet')
  expect(game.actor('jet').count).toBeGreaterThan(0)
})
