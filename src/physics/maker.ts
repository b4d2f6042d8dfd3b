import type { Collider, ColliderDesc, Rapier, RawBody, RigidBodyDesc, World } from './rapier.js'
import { Reuse } from './wrapped.js'

type VectorOps = Rapier['VectorOps']
type RotationOps = Rapier['RotationOps']

/** Rapier frees its arguments after each call. The registry that wasm-bindgen keeps frees these, once they are garbage. */
const kept = <Raw extends { free(): void }>(raw: Raw): Raw => Object.assign(raw, { free() {} })

/**
 * Makes bodies and colliders from arguments that stay in Rapier's memory. Otherwise each body and its collider take 13
 * temporary values, and V8 tracks each with an old object, so that streaming brings on full collections.
 */
export class Maker {
  private readonly vectors: ReturnType<VectorOps['intoRaw']>[] = []
  private used = 0
  private readonly unturned: ReturnType<RotationOps['intoRaw']>
  private readonly shapes = new Reuse()
  private readonly newVector: VectorOps['intoRaw']
  private readonly newRotation: RotationOps['intoRaw']

  constructor(private readonly rapier: Rapier) {
    // oxlint-disable typescript/unbound-method -- they are static, and use no `this`
    this.newVector = rapier.VectorOps.intoRaw
    this.newRotation = rapier.RotationOps.intoRaw
    // oxlint-enable typescript/unbound-method
    this.unturned = kept(this.newRotation(rapier.RotationOps.identity()))
    const sample = new rapier.Ball(1).intoRaw()
    this.shapes.learn(sample)
    sample.free()
  }

  body(world: World, desc: RigidBodyDesc): RawBody {
    this.begin()
    try {
      return world.createRigidBody(desc)
    } finally {
      this.end()
    }
  }

  collider(world: World, desc: ColliderDesc, body: RawBody): Collider {
    this.begin()
    try {
      return world.createCollider(desc, body)
    } finally {
      this.end()
    }
  }

  private begin(): void {
    this.used = 0
    this.rapier.VectorOps.intoRaw = this.vector
    this.rapier.RotationOps.intoRaw = this.rotation
    this.shapes.begin()
  }

  private end(): void {
    this.rapier.VectorOps.intoRaw = this.newVector
    this.rapier.RotationOps.intoRaw = this.newRotation
    this.shapes.end()
  }

  private readonly vector: VectorOps['intoRaw'] = (value) => {
    const raw = (this.vectors[this.used++] ??= kept(this.newVector(value)))
    raw.x = value.x
    raw.y = value.y
    raw.z = value.z
    return raw
  }

  /** A rotation in Rapier's memory cannot be changed, but nearly all are this one. */
  private readonly rotation: RotationOps['intoRaw'] = (turn) =>
    turn.w === 1 && turn.x === 0 && turn.y === 0 && turn.z === 0 ? this.unturned : this.newRotation(turn)
}
