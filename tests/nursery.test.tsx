import { Actor } from 'footlight'
import { renderGame } from 'footlight/testing'
import { queryObjects } from 'node:v8'
import { Suspense, use } from 'react'
import { expect, test } from 'vitest'
import { ActorObject } from '../src/render/actor.js'
import { play } from './play.js'

/** As the collector counts them. */
const living = () => queryObjects(ActorObject, { format: 'count' })
const crowd = (count) => Array.from({ length: count }, (_, key) => <Actor key={key} shape="box" />)

test('moving actors that have left are collected after the next step, even of a paused game', async () => {
  const game = await play(crowd(1))
  game.engine.pause()
  const before = living()
  await game.rerender(crowd(50))
  expect(living()).toBe(before + 49)
  await game.rerender(crowd(1))
  // React keeps the last tree but one.
  await game.rerender(crowd(1))
  game.engine.advance(1 / 60, { draw: false })
  expect(living()).toBe(before)
})

test('moving actors of a render that never commits are collected', async () => {
  const never = new Promise(() => {})
  const Waiting = () => use(never)
  const scene = (children) => (
    <>
      <Actor shape="box" />
      {children}
    </>
  )
  const game = await play(scene())
  const before = living()
  await game.rerender(
    scene(
      <Suspense>
        {crowd(50)}
        <Waiting />
      </Suspense>,
    ),
  )
  await game.rerender(scene())
  await game.rerender(scene())
  await game.step()
  expect(living()).toBe(before)
})

test('moving actors are collected with their game, though it never ran', async () => {
  const before = living()
  await renderGame(crowd(50)).then((game) => game.unmount())
  await expect.poll(living, { timeout: 10_000 }).toBeLessThanOrEqual(before)
})
