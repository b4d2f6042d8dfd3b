import { useEffect, useRef } from 'react'
import { expect, test } from 'vitest'
import { Crate, onFloor } from './physics-scene.js'
import { logged } from './play.js'

const LOOSE = { body: { gravityScale: 0 } }
const HELD = [
  ['kinematic', { body: { kinematic: true } }],
  ['static', { static: true }],
]

test.each(HELD)('a %s actor takes an impulse that comes as it turns dynamic', async (_, held) => {
  function Victim({ dead }) {
    const ref = useRef(null)
    useEffect(() => void (dead && ref.current.body.applyImpulse([3, 0, 0])), [dead])
    return <Crate ref={ref} position={[0, 3, 0]} {...(dead ? LOOSE : held)} />
  }
  const game = await onFloor(<Victim dead={false} />)
  await game.step(2)
  await game.show(<Victim dead />)
  await game.step()
  expect(game.actor('crate').body.velocity.x).toBeCloseTo(3)
})

test.each(HELD)('a %s actor that turns dynamic starts with its body.velocity', async (_, held) => {
  const game = await onFloor(<Crate position={[0, 3, 0]} {...held} />)
  await game.step(2)
  await game.show(<Crate position={[0, 3, 0]} body={{ velocity: [0, 0, 5] }} />)
  await game.step()
  expect([game.actor('crate').body.velocity.z, logged(game)]).toEqual([expect.closeTo(5), []])
})

test('with no body.velocity, a kinematic actor that turns dynamic keeps its motion', async () => {
  const game = await onFloor(<Crate position={[0, 3, 0]} body={{ kinematic: true }} />)
  const crate = game.actor('crate')
  await game.step()
  crate.position.x += 2 / 60
  await game.step()
  await game.show(<Crate position={[0, 3, 0]} {...LOOSE} />)
  await game.step()
  expect(crate.body.velocity.x).toBeCloseTo(2)
})
