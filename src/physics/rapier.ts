import type { CollisionEnterPayload, RapierContext, RapierCollider, RapierRigidBody } from '@react-three/rapier'
import type { Object3D } from 'three'

/** Rapier's module. It comes from r3f-rapier at run time, since a second copy would have its own memory. */
export type Rapier = RapierContext['rapier']
export type World = RapierContext['world']
export type RawBody = RapierRigidBody
export type Collider = RapierCollider
export type ColliderDesc = InstanceType<Rapier['ColliderDesc']>
export type Shape = Collider['shape']
export type RawJoint = ReturnType<World['createImpulseJoint']>
export type Manifold = CollisionEnterPayload['manifold']

export interface ColliderListener {
  onContact?: (other: Collider) => void
  onOverlap?: () => void
}

/** What the engine needs of the Rapier world that it shares with plain `<RigidBody>` elements. */
export interface Backend {
  readonly rapier: Rapier
  readonly world: World
  step(seconds: number): void
  /** With no listener, stops listening. */
  listen(collider: number, listener?: ColliderListener): void
  /** The object of the plain `<RigidBody>` or collider element that a collider belongs to. */
  objectOf(collider: Collider): Object3D | undefined
  /** Visits the object of each plain `<RigidBody>`. */
  forEachObject(visit: (object: Object3D) => void): void
}
