import type * as Module from '@dimforge/rapier3d-compat'
import type { Object3D } from 'three'

/** Rapier's module. Only its types are imported: it comes from r3f-rapier at run time, since a second copy would have its own memory. */
export type Rapier = typeof Module.default
export type World = Module.World
export type RawBody = Module.RigidBody
export type Collider = Module.Collider
export type ColliderDesc = Module.ColliderDesc
export type Shape = Module.Shape
export type RigidBodyDesc = Module.RigidBodyDesc
export type RawJoint = Module.ImpulseJoint
export type Manifold = Module.TempContactManifold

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
  /** The body of each plain `<RigidBody>`, by its object. */
  plainBodies(): ReadonlyMap<Object3D, RawBody>
  /** Takes a plain body's sleep to be no news. */
  noteSleep(body: RawBody): void
  /** Bodies and colliders have new handles: each map leads from the old one. */
  renumber(bodies: ReadonlyMap<number, number>, colliders: ReadonlyMap<number, number>): void
}
