import { Vector3 } from 'three'
import type { Collider, Rapier, RawBody, Shape } from './rapier.js'
import type { Space } from './space.js'
import { receive, Reuse } from './wrapped.js'

type RawVector = ReturnType<Rapier['VectorOps']['intoRaw']>
type RawRotation = ReturnType<Rapier['RotationOps']['intoRaw']>
type RawShape = ReturnType<Shape['intoRaw']>
type Filter = (handle: number) => boolean

/** A ball or a capsule. */
export type Round = Shape & { readonly radius: number; readonly halfHeight?: number }

/** What a cast met. It is overwritten by the next. */
export class Touch {
  collider!: Collider
  distance = 0
  readonly point = new Vector3()
  readonly normal = new Vector3()
}

/** What casts may meet, besides that they pass through triggers. */
export interface Sieve {
  /** With none, they meet every group. */
  readonly groups: number | undefined
  /** A body to pass through. */
  readonly self: RawBody | null | undefined
  meets(collider: Collider): boolean
}

/** A shape's copy in Rapier's memory, which is made again when its size changes. */
class Mould {
  private raw: RawShape | undefined
  private radius = NaN
  private halfHeight = NaN

  of(shape: Round): RawShape {
    const same =
      shape.radius === this.radius && (shape.halfHeight === undefined || shape.halfHeight === this.halfHeight)
    if (same) return this.raw!
    this.raw?.free()
    this.radius = shape.radius
    this.halfHeight = shape.halfHeight ?? 0
    return (this.raw = shape.intoRaw())
  }
}

function send({ x, y, z }: Vector3, target: RawVector): void {
  target.x = x
  target.y = y
  target.z = z
}

/**
 * Casts that are made in every tick. They give what `World`'s do, which make about 2 KB of wrappers each. Rapier also makes
 * objects whenever it calls a filter, so each goes first with none, and again with one only if it has met the wrong thing.
 */
export class Casts {
  /** How far the next cast goes, and how far short of what it meets a sweep stops. They start undefined so that V8 boxes them only once. */
  range!: number
  gap!: number
  /** The handle of the sieve's own body, which is kept boxed likewise. */
  private self: number | undefined
  private readonly touch = new Touch()
  private readonly origin: RawVector
  private readonly direction: RawVector
  private readonly upright: RawRotation
  private readonly flags: number
  private readonly moulds = new Map<Round, Mould>()
  private readonly found: Collider[] = []
  private readonly vectors: Reuse
  private readonly sweeps = new Reuse()
  private readonly rays = new Reuse()
  private readonly raysWithNormals = new Reuse()

  /** `flags` are Rapier's, for what else they pass through. */
  constructor(
    private readonly space: Space,
    private readonly sieve: Sieve,
    flags = 0,
  ) {
    const { VectorOps, RotationOps, QueryFilterFlags } = space.rapier
    this.origin = VectorOps.intoRaw(VectorOps.zeros())
    this.direction = VectorOps.intoRaw(VectorOps.zeros())
    this.upright = RotationOps.intoRaw(RotationOps.identity())
    this.vectors = new Reuse().learn(this.origin)
    this.flags = QueryFilterFlags.EXCLUDE_SENSORS | flags
  }

  /** Moves an upright shape, which is free to leave what it starts in. */
  sweep(shape: Round, from: Vector3, direction: Vector3): Touch | null {
    const raw = this.mould(shape)
    this.startAt(from)
    send(direction, this.direction)
    const touch = this.sweepOnce(raw)
    return touch && !this.sieve.meets(touch.collider) ? this.sweepOnce(raw, this.filter) : touch
  }

  /** Finds only the touch's `collider` and `distance`, and with `withNormal` its `normal`. */
  ray(from: Vector3, direction: Vector3, withNormal: boolean): Touch | null {
    this.startAt(from)
    send(direction, this.direction)
    const touch = this.rayOnce(withNormal)
    return touch && !this.sieve.meets(touch.collider) ? this.rayOnce(withNormal, this.filter) : touch
  }

  /** What an upright shape is in, whatever the sieve's `meets` would say. The caller empties the list. */
  overlaps(shape: Round, centre: Vector3, flags: number): Collider[] {
    const { broadPhase, narrowPhase, bodies, colliders } = this.space.world
    this.startAt(centre)
    broadPhase.raw.intersectionsWithShape(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      this.origin,
      this.upright,
      this.mould(shape),
      this.collect,
      this.flags | flags,
      this.sieve.groups,
      undefined,
      this.self,
      undefined!,
    )
    return this.found
  }

  private startAt(from: Vector3): void {
    const { self } = this.sieve
    send(from, this.origin)
    if (!self) this.self = undefined
    else if (this.self === undefined || this.self !== self.handle) this.self = self.handle
  }

  private mould(shape: Round): RawShape {
    if (!this.moulds.has(shape)) this.moulds.set(shape, new Mould())
    return this.moulds.get(shape)!.of(shape)
  }

  private sweepOnce(shape: RawShape, filter?: Filter): Touch | null {
    const { broadPhase, narrowPhase, bodies, colliders } = this.space.world
    const { touch, sweeps, vectors, sieve } = this
    sweeps.begin()
    vectors.begin()
    try {
      const hit = broadPhase.raw.castShape(
        narrowPhase.raw,
        bodies.raw,
        colliders.raw,
        this.origin,
        this.upright,
        this.direction,
        shape,
        this.gap,
        this.range,
        false,
        this.flags,
        sieve.groups,
        undefined,
        this.self,
        filter!,
      )
      if (!hit) return null
      sweeps.learn(hit)
      touch.collider = colliders.get(hit.colliderHandle())!
      touch.distance = hit.time_of_impact()
      receive(hit.witness1(), touch.point)
      receive(hit.normal1(), touch.normal)
      hit.free()
      return touch
    } finally {
      sweeps.end()
      vectors.end()
    }
  }

  private rayOnce(withNormal: boolean, filter?: Filter): Touch | null {
    const { broadPhase, narrowPhase, bodies, colliders } = this.space.world
    const { touch, vectors, sieve } = this
    const hits = withNormal ? this.raysWithNormals : this.rays
    hits.begin()
    vectors.begin()
    try {
      const hit = broadPhase.raw[withNormal ? 'castRayAndGetNormal' : 'castRay'](
        narrowPhase.raw,
        bodies.raw,
        colliders.raw,
        this.origin,
        this.direction,
        this.range,
        true,
        this.flags,
        sieve.groups,
        undefined,
        this.self,
        filter!,
      )
      if (!hit) return null
      hits.learn(hit)
      touch.collider = colliders.get(hit.colliderHandle())!
      if ('normal' in hit) {
        touch.distance = hit.time_of_impact()
        receive(hit.normal(), touch.normal)
      } else touch.distance = hit.timeOfImpact()
      hit.free()
      return touch
    } finally {
      hits.end()
      vectors.end()
    }
  }

  private readonly filter: Filter = (handle) => this.sieve.meets(this.space.world.getCollider(handle))

  private readonly collect: Filter = (handle) => this.found.push(this.space.world.getCollider(handle)) > 0
}
