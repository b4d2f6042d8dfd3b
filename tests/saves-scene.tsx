import { BallCollider, RigidBody, useSphericalJoint } from '@react-three/rapier'
import { Actor, Actors, useEngine, useFpsControls, useRandom, useSaved, useTick } from 'footlight'
import { createRandom } from 'footlight/core'
import { Joint, Physics, Trigger, useGrab } from 'footlight/physics'
import { useLayoutEffect, useMemo, useRef } from 'react'
import { Matrix4, PlaneGeometry, type Object3D } from 'three'
import { expect } from 'vitest'

export const viaJson = (save) => JSON.parse(JSON.stringify(save))

/** What is left of a save when Rapier or Footlight has been upgraded since. */
export function portable(save) {
  const copy = viaJson(save)
  for (const world of copy.systems.physics) world.exact.build = 'another'
  return copy
}

/** Stops at the first tick that differs, which is the one worth reading. */
export function expectSame(lines, expected, what) {
  for (const [i, line] of lines.entries()) expect(line, what).toBe(expected[i])
}

const GROUND = new PlaneGeometry(60, 60, 6, 6).rotateX(-Math.PI / 2)

function useNote() {
  const { bus } = useEngine()
  return (...words) => bus.send('note', words.join(' '))
}

function Ball({ id }) {
  const ref = useRef(null)
  const note = useNote()
  const wind = useRandom('wind')
  const [bounces, setBounces] = useSaved(`bounces ${id}`, 0)
  useLayoutEffect(() => void (ref.current.body.velocity = [1.5, 0, -0.7]), [])
  useTick(() => ref.current.body.applyImpulse([(wind() - 0.5) / 100, 0, 0]))
  const onCollide = ({ other, strength }) => {
    note('ball', id, bounces, other.name, strength)
    setBounces((count) => count + 1)
  }
  const body = {
    shape: 'sphere',
    restitution: 0.5,
    group: `team ${id % 3}`,
    ignores: [`team ${(id + 1) % 3}`],
  } as const
  return (
    <Actor
      ref={ref}
      tags={['ball']}
      shape="sphere"
      size={0.5}
      position={[(id % 5) / 4, 2, -2]}
      {...{ body, onCollide }}
    />
  )
}

/** The newest is first in the list, so that a new game mounts them in the opposite order. */
function Spawner() {
  const engine = useEngine()
  const random = useRandom('spawns')
  const [balls, setBalls] = useSaved<number[]>('balls', [])
  const [count, setCount] = useSaved('pebbles', 3)
  useTick(() => {
    const [roll, pick] = [random(), random()]
    if (roll < 0.1) setBalls([engine.tick, ...balls].slice(0, 8))
    else if (roll < 0.15) setBalls(balls.toSpliced(Math.floor(pick * balls.length), 1))
    else if (roll < 0.25) setCount(1 + Math.floor(pick * 5))
  })
  const pebbles = useMemo(() => Array.from({ length: count }, (_, i) => [0.2 * i, 1 + i / 2, -2.2] as const), [count])
  return (
    <>
      {balls.map((id) => (
        <Ball key={id} id={id} />
      ))}
      <Actors name="pebbles" shape="box" size={0.3} body="box" transforms={pebbles} />
    </>
  )
}

function Player() {
  const note = useNote()
  useFpsControls({ position: [0, 0, 1], pitch: -0.4 })
  useGrab({
    onGrab: () => note('grab'),
    onDrop: () => note('drop'),
    onThrow: () => note('throw'),
    throwSpeed: 4,
    pushSpeed: 2,
  })
  return null
}

function Machines() {
  const [lift, sweep] = [useRef(null), useRef(null)]
  const engine = useEngine()
  const note = useNote()
  useTick((step) => {
    lift.current.position.y = 0.3 * Math.sin(engine.time)
    sweep.current.rotation.y += 3 * step
  })
  return (
    <>
      <Actor ref={lift} name="lift" shape="box" size={[2, 0.3, 2]} position={[2.5, 0, 0]} body={{ kinematic: true }}>
        <Actor shape="box" size={0.4} position={[0, 1, 0]} body="box" />
      </Actor>
      <Actor ref={sweep} shape="box" size={[3, 0.3, 0.2]} position={[0, 0.2, -3]} body={{ kinematic: true }} />
      <Actor name="door" shape="box" size={[1, 1, 0.1]} position={[-2, 1.5, -2]} rotation={[0, 0.5, 0]} body="box" />
      <Joint type="hinge" from="door" anchor={[-0.5, 0.5, 0]} axis={[0, 0, 1]} limits={[-1, 1]} />
      <Actor name="bob" shape="sphere" size={0.4} position={[-2, 2, 0]} body="sphere" />
      <Joint type="spring" from="bob" to="door" stiffness={2} damping={0.01} />
      <Trigger
        name="zone"
        size={[3, 1, 3]}
        position={[0, 0.5, -1]}
        onEnter={({ other, otherInstanceId }) => note('enter', other.name, otherInstanceId)}
        onLeave={({ other, otherInstanceId }) => note('leave', other.name, otherInstanceId)}
      />
    </>
  )
}

function Plain() {
  const [hook, weight] = [useRef(null), useRef(null)]
  const note = useNote()
  useSphericalJoint(hook, weight, [
    [0, 0, 0],
    [-1.5, 0, 0],
  ])
  return (
    <>
      <RigidBody ref={hook} type="fixed" position={[0, 1.8, -2]} />
      <RigidBody ref={weight} name="weight" position={[1.5, 1.8, -2]} onCollisionEnter={() => note('plain')}>
        <BallCollider args={[0.3]} />
      </RigidBody>
    </>
  )
}

/** A small scene with one of everything that physics keeps, in which things come and go all the time. */
export function Yard() {
  const note = useNote()
  return (
    <Physics>
      <Spawner />
      <Actor name="ground" static geometry={GROUND} body="world" />
      {[0, 1, 2, 3].map((i) => (
        <Actor
          key={i}
          name={`crate ${i}`}
          shape="box"
          size={0.7}
          position={[i % 2, 0.4 + Math.floor(i / 2), -1]}
          body={{ mass: 8 }}
          onCollide={({ other, strength }) => note('crate', i, other.name, strength)}
        />
      ))}
      <Machines />
      <Plain />
      <Player />
    </Physics>
  )
}

const ACTIONS = ['forward', 'back', 'left', 'right', 'jump', 'crouch', 'primary', 'primary', 'secondary']

/** Posts input that depends only on the tick and the scene, and that often has the player face something to pick up. */
function steer(engine, targets) {
  const random = createRandom(engine.tick, 'input')
  const { journal, camera } = engine
  const name = ACTIONS[Math.floor(random() * ACTIONS.length)]
  if (random() < 0.12) journal.post('action', { name, value: 1 })
  if (engine.tick % 15 === 0) for (const each of ACTIONS) journal.post('action', { name: each, value: 0 })
  if (random() > 0.1) return
  if (random() < 0.5) for (const value of [0, 1, 0]) journal.post('action', { name: 'use', value })
  const away = (target) => target.getWorldPosition(camera.position.clone()).sub(camera.position)
  const { x, y, z } = targets.map(away).toSorted((a, b) => a.length() - b.length())[Math.floor(random() * 2)]
  journal.post('look', { yaw: Math.atan2(-x, -z), pitch: Math.atan2(y, Math.hypot(x, z)) })
}

/** Plays on, and gives a line for each tick: the events, and every bit of every pose, read from the scene and not from a save. */
export function run(
  { engine },
  ticks,
  targets = [0, 1, 2, 3].map((i) => engine.actor(`crate ${i}`)),
  watched?: Object3D[],
) {
  const lines: string[] = []
  const matrix = new Matrix4()
  let notes = []
  const stop = engine.bus.on('note', (note) => notes.push(note))
  for (let i = 0; i < ticks; i++) {
    notes = []
    engine.step(1, { draw: false })
    const poses = [[...engine.camera.position, ...engine.camera.quaternion].join()]
    const describe = (object) => {
      if (object.static || !(object.component || object.name === 'weight')) return
      poses.push(
        [object.name, ...object.position, ...object.quaternion, object.state, ...(object.body?.velocity ?? [])].join(),
      )
      if (object.bodyAt)
        for (let copy = 0; copy < object.count; copy++) poses.push(object.getMatrixAt(copy, matrix).elements.join())
    }
    if (watched) watched.forEach(describe)
    else engine.scene.traverse(describe)
    const balls = engine.tagged('ball').map(({ position }) => position.x)
    lines.push([`tick ${engine.tick}`, ...notes, balls.join(), ...poses.toSorted()].join('\n'))
    steer(engine, targets)
  }
  stop()
  return lines
}
