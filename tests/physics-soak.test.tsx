import { CuboidCollider, RigidBody, useRapier } from '@react-three/rapier'
import { Actor, Actors, useEngine, useFpsControls, useRandom, useTick } from 'footlight'
import { Joint, Trigger, useGrab } from 'footlight/physics'
import { useState } from 'react'
import { expect, test } from 'vitest'
import { onFloor } from './physics-scene.js'
import { logged } from './play.js'

const SLOTS = 16

test('10,000 ticks of mounting, changing, grabbing and removing at random never throw and leak nothing', async () => {
  const counts = { grabs: 0, collisions: 0, entries: 0, joints: 0 }
  const outside = {}
  function Chaos() {
    const [engine, random] = [useEngine(), useRandom('chaos')]
    const [slots, setSlots] = useState([])
    const [handles] = useState([])
    const pick = (list) => list[Math.floor(random() * list.length)]
    const place = () => [random() * 6 - 3, 0.5 + random() * 2, random() * 6 - 3]
    const set = (slot, value) => setSlots((old) => Object.assign([...old], { [slot]: value }))
    const player = useFpsControls()
    useGrab({ onGrab: () => counts.grabs++ })
    Object.assign(outside, { world: useRapier().world, clear: () => setSlots([]) })
    const make = (slot) => {
      const name = `${slot}`
      const shape = pick(['box', 'sphere', 'cylinder', 'capsule'])
      const body = pick([
        shape,
        'hull',
        'world',
        { kinematic: true },
        { canSleep: false, restitution: 0.5 },
        { group: 'odd', mass: 5 },
        undefined,
      ])
      const fragile = random() < 0.3
      const onCollide = () => void (counts.collisions++, fragile && set(slot, null))
      const shared = { name, shape, body, onCollide, size: 0.3 + random(), position: place() }
      const kinds = [
        () => <Actor key={slot} {...shared} static={random() < 0.1} scale={pick([1, 1, [1, -2, 1]])} />,
        () => <Actor key={slot} {...shared} body={shape} />,
        () => <Actors key={slot} {...shared} transforms={[place(), place()].slice(pick([0, 1, 2]))} />,
        () => (
          <RigidBody key={`plain ${slot} ${engine.tick}`} position={place()}>
            <CuboidCollider args={[0.3, 0.3, 0.3]} />
          </RigidBody>
        ),
        () => (
          <Trigger
            key={slot}
            size={2}
            position={place()}
            onEnter={() => void (counts.entries++, fragile && set(slot, null))}
          />
        ),
        () => null,
      ]
      return pick(kinds)()
    }
    useTick(() => {
      if (outside.calm) return
      const slot = Math.floor(random() * SLOTS)
      const actor = engine.find(`${slot}`)
      if (actor?.body) handles.push(actor.body)
      const action = (name) => [1, 0].forEach((value) => engine.journal.post('action', { name, value }))
      pick([
        () => set(slot, make(slot)),
        () => set(slot, make(slot)),
        () => pick(handles)?.applyImpulse(place()),
        () => pick(handles)?.teleport(place()),
        () => actor && engine.camera.lookAt(actor.position),
        () => action(pick(['use', 'use', 'primary', 'secondary', 'jump', 'forward'])),
        () => player.position.length() > 6 && player.teleport([0, 1, 0]),
        () => {
          const ends = [actor, engine.find(`${(slot + 1) % SLOTS}`)].map((current) => ({ current }))
          if (!ends.every(({ current }) => current?.body)) return
          const type = pick(['fixed', 'hinge', 'ball', 'slider', 'rope', 'spring'])
          set(
            SLOTS + (counts.joints++ % 3),
            <Joint key={`joint ${counts.joints}`} type={type} from={ends[0]} to={ends[1]} />,
          )
        },
      ])()
    })
    return slots
  }
  const game = await onFloor(<Chaos />, { seed: 11 })
  const census = () => {
    const { bodies, colliders, impulseJoints } = outside.world
    return [
      bodies.len(),
      colliders.len(),
      impulseJoints.len(),
      game.engine.heaps.dump().filter(({ kind }) => kind !== 'buffer'),
    ]
  }
  outside.calm = true
  await game.step()
  const before = census()
  outside.calm = false
  await game.step(10_000)
  outside.calm = true
  outside.clear()
  await game.step(2)
  expect([logged(game), census()]).toEqual([[], before])
  for (const count of Object.values(counts)) expect(count).toBeGreaterThan(20)
  expect(game.actor('player').position.length()).toBeLessThan(50)
})
