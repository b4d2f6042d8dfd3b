import RAPIER from '@dimforge/rapier3d-compat'
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { Maker } from '../src/physics/maker.js'

beforeAll(() => RAPIER.init())

const TURN = { x: 0, y: 0.6, z: 0, w: 0.8 }
const CORNERS = new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1])

function descs(i) {
  const { ColliderDesc, RigidBodyDesc } = RAPIER
  const body = RigidBodyDesc.dynamic()
    .setTranslation(i, 2 * i, 3)
    .setLinvel(1, i, 0)
    .setAngvel({ x: i, y: 0, z: 5 })
  const shapes = [ColliderDesc.cuboid(1, 2, i + 1), ColliderDesc.ball(i + 1), ColliderDesc.convexHull(CORNERS)]
  const collider = shapes[i % 3].setTranslation(0, i, 1)
  return i % 4 === 3 ? [body.setRotation(TURN), collider.setRotation(TURN)] : [body, collider]
}

test('its bodies and colliders are, bit for bit, those that Rapier makes by itself', () => {
  const maker = new Maker(RAPIER)
  const [ours, theirs] = [new RAPIER.World({ x: 0, y: -9, z: 0 }), new RAPIER.World({ x: 0, y: -9, z: 0 })]
  for (let i = 0; i < 12; i++) {
    const [body, collider] = descs(i)
    maker.collider(ours, collider, maker.body(ours, body))
    theirs.createCollider(collider, theirs.createRigidBody(body))
  }
  expect(Buffer.from(ours.takeSnapshot()).equals(theirs.takeSnapshot())).toBe(true)
})

test('it gives the garbage collector nothing to track, and leaves Rapier as it was even after a throw', () => {
  const maker = new Maker(RAPIER)
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 })
  const [body, collider] = descs(0)
  maker.collider(world, collider, maker.body(world, body))
  const tracked = vi.spyOn(FinalizationRegistry.prototype, 'register')
  onTestFinished(() => tracked.mockRestore())
  maker.collider(world, collider, maker.body(world, body))
  expect(tracked).not.toHaveBeenCalled()
  expect(() => maker.collider(world, collider, { handle: NaN })).toThrow('not a number')
  world.createCollider(collider, world.createRigidBody(body))
  expect(tracked).toHaveBeenCalledTimes(13)
})
