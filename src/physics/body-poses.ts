import type { Quaternion, Vector3 } from 'three'
import type { Collider, Rapier, RawBody } from './rapier.js'

/** What wasm-bindgen makes of a Rust value: a pointer, and getters that read through it. */
interface Wrapped {
  __wbg_ptr: number
  readonly x: number
  readonly y: number
  readonly z: number
  readonly w: number
  free(): void
}

interface Wrapper {
  readonly prototype: object
  __wrap?: (pointer: number) => Wrapped
}

interface RawSet {
  rbTranslation(handle: number): Wrapped
  rbRotation(handle: number): Wrapped
}

interface RawColliderSet {
  coTranslation(handle: number): Wrapped
  coRotation(handle: number): Wrapped
}

/** Makes a class give one object for every pointer, from `begin` to `end`. */
class Reuse {
  private readonly wrap: Wrapper['__wrap']
  private readonly rewrap: (pointer: number) => Wrapped

  constructor(private readonly type: Wrapper) {
    const only = Object.create(type.prototype) as Wrapped
    this.wrap = type.__wrap
    this.rewrap = (pointer) => {
      only.__wbg_ptr = pointer >>> 0
      return only
    }
  }

  begin(): void {
    if (this.wrap) this.type.__wrap = this.rewrap
  }

  end(): void {
    if (this.wrap) this.type.__wrap = this.wrap
  }
}

/** Numbers in a body's pose: its position, then its quaternion. */
export const BODY_POSE = 7

/**
 * Reads the poses of many bodies and allocates nothing. `translation()` and `rotation()` make two objects each and tell a
 * FinalizationRegistry of one, for every body in every step. The peer's pinned version keeps these internals as they are.
 */
export class BodyPoses {
  private readonly vectors: Reuse
  private readonly rotations: Reuse
  private poses = new Float64Array(0)

  constructor({ VectorOps, RotationOps }: Rapier) {
    const [vector, rotation] = [VectorOps.intoRaw(VectorOps.zeros()), RotationOps.intoRaw(RotationOps.identity())]
    this.vectors = new Reuse(vector.constructor)
    this.rotations = new Reuse(rotation.constructor)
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
      const place = raw.coTranslation(handle)
      position.copy(place)
      place.free()
      const turn = raw.coRotation(handle)
      rotation.set(turn.x, turn.y, turn.z, turn.w)
      turn.free()
    } finally {
      this.vectors.end()
      this.rotations.end()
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
