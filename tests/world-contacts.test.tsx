import { Actor } from 'footlight'
import { expect, test } from 'vitest'
import { entry, HALL, playWorld, worldOf } from './world-files.js'

test.each([
  ['kinematic', { kinematic: true }],
  ['sleeping', {}],
  ['wakeful', { canSleep: false }],
])('a %s body at rest meets its floor once on each visit, gently', async (_, body) => {
  const strengths: number[] = []
  const Rester = () => (
    <Actor shape="box" position={[5, 0.499, 0]} body={body} onCollide={({ strength }) => strengths.push(strength)} />
  )
  const game = await playWorld(
    { 'hall.xml': HALL.replace('</level>', '<Rester/></level>'), 'world.xml': worldOf(entry('hall', 'hall.xml', 0)) },
    { props: { components: { Rester } } },
  )
  await game.step(240)
  expect(strengths).toHaveLength(1)
  await game.go(-200, 3)
  await game.go(5, 30)
  expect(strengths).toHaveLength(2)
  // All that it has to lose is one tick of gravity.
  expect(strengths[1]).toBeLessThan((1.1 * 9.81) / 60)
})
