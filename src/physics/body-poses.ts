import type { Quaternion, Vector3 } from 'three'
import type { Collider, Rapier, RawBody } from './rapier.js'
import { receive, Reuse, type WrappedVector } from './wrapped.js'

interface RawSet {
  rbTranslation(handle: number): WrappedVector
  rbRotation(handle: number): WrappedVector
  rbLinvel(handle: number): WrappedVector
}

interface RawColliderSet {
  coTranslation(handle: number): WrappedVector
  coRotation(handle: number): WrappedVector
}

/** Numbers in a body's pose: its position, then its quaternion. */
export const BODY_POSE = 7

/** Reads the poses of many bodies and allocates nothing, where `translation()` and `rotation()` make two objects each. */
export class BodyPoses {
  private readonly vectors: Reuse
  private readonly rotations: Reuse
  private poses = new Float64Array(0)

  constructor({ VectorOps, RotationOps }: Rapier) {
    const [vector, rotation] = [VectorOps.intoRaw(VectorOps.zeros()), RotationOps.intoRaw(RotationOps.identity())]
    this.vectors = new Reuse().learn(vector)
    this.rotations = new Reuse().learn(rotation)
    vector.free()
    rotation.free()
  }

  /** The poses of the first `count` bodies, one after another. The next call overwrites them. */
  read(set: { raw: unknown }, bodies: readonly RawBody[], count: number): Float64Array {
    if (this.poses.length < count * BODY_POSE) this.poses = new Float64Array(2 * count * BODY_POSE)
    this.vectors.begin()
    this.rotations.begin()
    try {
      for (let i = 0; i < count; i++) this.readOne(set.raw as RawSet, bodies[i], i * BODY_POSE)
    } finally {
      this.vectors.end()
      this.rotations.end()
    }
    return this.poses
  }

  /** Reads where one collider is in the world. */
  readCollider(set: { raw: unknown }, { handle }: Collider, position: Vector3, rotation: Quaternion): void {
    const raw = set.raw as RawColliderSet
    this.vectors.begin()
    this.rotations.begin()
    try {
      receive(raw.coTranslation(handle), position)
      const turn = raw.coRotation(handle)
      rotation.set(turn.x, turn.y, turn.z, turn.w)
      turn.free()
    } finally {
      this.vectors.end()
      this.rotations.end()
    }
  }

  /** Reads where one body is, and how fast it goes. */
  readMotion(set: { raw: unknown }, { handle }: RawBody, position: Vector3, velocity: Vector3): void {
    const raw = set.raw as RawSet
    this.vectors.begin()
    try {
      receive(raw.rbTranslation(handle), position)
      receive(raw.rbLinvel(handle), velocity)
    } finally {
      this.vectors.end()
    }
  }

  private readOne(set: RawSet, { handle }: RawBody, at: number): void {
    const { poses } = this
    const place = set.rbTranslation(handle)
    poses[at] = place.x
    poses[at + 1] = place.y
    poses[at + 2] = place.z
    place.free()
    const turn = set.rbRotation(handle)
    poses[at + 3] = turn.x
    poses[at + 4] = turn.y
    poses[at + 5] = turn.z
    poses[at + 6] = turn.w
    turn.free()
  }
}
