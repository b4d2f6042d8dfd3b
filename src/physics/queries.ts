import { Quaternion, Vector3, type Euler } from 'three'
import type { GroupOptions, Solid } from '../contracts/bodies.js'
import type { RayOptions } from '../contracts/rays.js'
import { describe } from '../formats/describe.js'
import type { Engine } from '../kernel/engine.js'
import { isPoint, type Point } from '../math/point.js'
import { readSize } from '../render/shapes.js'
import { isExcluded } from '../scene/object-or-ref.js'
import { checkedPoint, readQuaternion } from './body-handle.js'
import type { Collider, Shape } from './rapier.js'
import type { Space } from './space.js'

export interface CastOptions extends Omit<GroupOptions, 'group'> {
  /** How far it reaches, in metres. Default unlimited. */
  range?: number
  /** Actors that it passes through, with what is inside them, such as the one that casts it: names, objects or refs. Default none. */
  exclude?: RayOptions['exclude']
}

/** A shape to cast, with the extents that `<Actor size>` takes. */
export interface CastShape {
  shape: 'box' | 'sphere' | 'cylinder' | 'capsule'
  size?: Point | number
  rotation?: Point | Euler | Quaternion
}

export interface CastHit extends Solid {
  readonly point: Vector3
  /** Out of the surface that was hit. */
  readonly normal: Vector3
  /** How far the ray or the shape travelled, in metres. */
  readonly distance: number
}

/** Rapier works in 32-bit floats, in which an unlimited sweep overflows. In metres. */
const FAR = 1e5

/** The extents of a trigger or a cast. */
export function checkedSize(size: Point | number): Vector3 {
  const extents = Number.isFinite(size) || isPoint(size) ? readSize(size) : undefined
  if (extents && Math.min(extents.x, extents.y, extents.z) > 0) return extents
  throw new RangeError(`size is ${describe(size)}. Give one length or three, in metres, above 0.`)
}

export function createShape({ rapier }: Space, { shape, size = 1 }: CastShape): Shape {
  const { x, y, z } = checkedSize(size).multiplyScalar(0.5)
  if (shape === 'box') return new rapier.Cuboid(x, y, z)
  if (shape === 'sphere') return new rapier.Ball(Math.max(x, y, z))
  if (shape === 'cylinder') return new rapier.Cylinder(y, x)
  if (shape === 'capsule') return new rapier.Capsule(Math.max(y - x, 0), x)
  throw new TypeError(`shape is ${describe(shape)}. Give box, sphere, cylinder or capsule.`)
}

interface Found {
  collider: Collider
  distance: number
  point: Vector3
  normal: Vector3
}

/** Ray and shape casts against the bodies. Triggers are never hit. */
export class PhysicsQueries {
  /** @internal `sync` brings the bodies up to date with their actors. */
  constructor(
    private readonly space: Space,
    private readonly sync: () => void,
  ) {}

  /** The first body along a ray. One that starts inside a body hits it at distance 0. */
  castRay(origin: Point, direction: Point, options: CastOptions = {}): CastHit | null {
    const { space } = this
    const [from, along, reach] = read('castRay', origin, direction, options)
    const ray = new space.rapier.Ray(from, along)
    const found = (collider: Collider, hit: { timeOfImpact: number; normal: Point } | null): Found | null =>
      hit && {
        collider,
        distance: hit.timeOfImpact,
        point: from.clone().addScaledVector(along, hit.timeOfImpact),
        normal: new Vector3().copy(hit.normal as Vector3),
      }
    return this.nearest(
      options,
      (flags, groups, accepts) => {
        const hit = space.world.castRayAndGetNormal(ray, reach, true, flags, groups, undefined, undefined, accepts)
        return hit && found(hit.collider, hit)
      },
      (collider) => found(collider, collider.castRayAndGetNormal(ray, reach, true)),
    )
  }

  /** The first body that a shape meets as it moves in a straight line. */
  castShape(cast: CastShape, origin: Point, direction: Point, options: CastOptions = {}): CastHit | null {
    const { space } = this
    const [from, along, reach] = read('castShape', origin, direction, options)
    const shape = createShape(space, cast)
    const turn = cast.rotation ? readQuaternion(cast.rotation, "castShape's rotation") : new Quaternion()
    return this.nearest(
      options,
      (flags, groups, accepts) => {
        const hit = space.world.castShape(
          from,
          turn,
          along,
          shape,
          0,
          reach,
          true,
          flags,
          groups,
          undefined,
          undefined,
          accepts,
        )
        return (
          hit && {
            collider: hit.collider,
            distance: hit.time_of_impact,
            point: new Vector3().copy(hit.witness1),
            normal: new Vector3().copy(hit.normal1),
          }
        )
      },
      (collider) => {
        const hit = collider.castShape(new Vector3(), shape, from, turn, along, 0, reach, true)
        if (!hit) return null
        // A single collider answers in its own space.
        const own = new Quaternion().copy(collider.rotation())
        const point = new Vector3().copy(hit.witness1).applyQuaternion(own).add(collider.translation())
        return {
          collider,
          distance: hit.time_of_impact,
          point,
          normal: new Vector3().copy(hit.normal1).applyQuaternion(own),
        }
      },
    )
  }

  private nearest(
    options: CastOptions,
    castAll: (flags: number, groups: number, accepts: (collider: Collider) => boolean) => Found | null,
    castOne: (collider: Collider) => Found | null,
  ): CastHit | null {
    const { space } = this
    if (!space.open) return null
    if (maySync(space.engine)) this.sync()
    const groups = space.groups.encodeQuery(options)
    space.groups.warnOfSlips()
    const wanted = (collider: Collider): boolean =>
      !options.exclude || !isExcluded(space.ownerOf(collider).actor, options.exclude)
    if (space.fresh.size > 0) space.world.propagateModifiedBodyPositionsToColliders()
    let best = castAll(
      space.rapier.QueryFilterFlags.EXCLUDE_SENSORS,
      groups,
      (collider) => !space.fresh.has(collider) && wanted(collider),
    )
    for (const collider of space.fresh) {
      if (collider.isSensor() || ((collider.collisionGroups() >>> 16) & groups) === 0 || !wanted(collider)) continue
      const hit = castOne(collider)
      if (hit && hit.distance < (best?.distance ?? Infinity)) best = hit
    }
    if (!best) return null
    const { actor, instanceId, body } = space.ownerOf(best.collider)
    return { actor, instanceId, body, point: best.point, normal: best.normal, distance: best.distance }
  }
}

/**
 * When a body is made or moved changes what follows, so the frame rate must not decide it. A pause has frames at any
 * rate, but none in a playback.
 */
function maySync({ loop, journal, paused, timeScale }: Engine): boolean {
  return !loop.open || ((paused || timeScale === 0) && !journal.playing && !journal.writer?.recording)
}

function read(
  method: string,
  origin: Point,
  direction: Point,
  { range = FAR }: CastOptions,
): [Vector3, Vector3, number] {
  const along = checkedPoint(direction, `${method}'s direction`)
  if (along.lengthSq() === 0) throw new RangeError(`${method}'s direction is [0, 0, 0]. Give one that has a length.`)
  if (!(range >= 0)) throw new RangeError(`${method}'s range is ${range}. Give 0 or more metres.`)
  return [checkedPoint(origin, `${method}'s origin`), along.normalize(), Math.min(range, FAR)]
}
