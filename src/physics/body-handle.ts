import { Euler, Quaternion, Vector3, type Object3D } from 'three'
import type { Body, Collision, Solid } from '../contracts/bodies.js'
import { describe } from '../formats/describe.js'
import { isPoint, readPoint, type Point } from '../math/point.js'
import { turnFromEuler } from '../math/portable-turns.js'
import { readRotation } from '../scene/placement.js'
import type { RawBody } from './rapier.js'
import type { BodyCall } from './saved-shapes.js'

/** A NaN would spread through everything that the body touches. */
export function checkedPoint(value: Point, what: string): Vector3 {
  if (!isPoint(value)) throw new TypeError(`${what} is ${describe(value)}. Give three finite numbers.`)
  return readPoint(value, new Vector3())
}

export function readQuaternion(rotation: Point | Euler | Quaternion, what: string): Quaternion {
  checkedPoint(rotation as Point, what)
  if ('isQuaternion' in rotation) return rotation.clone().normalize()
  return turnFromEuler(readRotation(rotation, new Euler()), new Quaternion())
}

const STILL = new Vector3()
const vector = new Vector3()
const other = new Vector3()
const quaternion = new Quaternion()

export const motionOf = (raw: RawBody): { velocity: number[]; angularVelocity: number[]; sleeping: boolean } => ({
  velocity: vector.copy(raw.linvel()).toArray(),
  angularVelocity: vector.copy(raw.angvel()).toArray(),
  sleeping: raw.isSleeping(),
})

/** The user's side of a body. Rapier panics on a freed handle, so every call first asks whether there is one. */
export abstract class BodyHandle implements Body, Solid {
  /** Calls made before the body existed. */
  waiting: BodyCall[] | null = null
  private ended = false

  constructor(
    readonly actor: Object3D,
    readonly instanceId?: number,
  ) {}

  /** Rapier's body, while it is alive. */
  abstract get raw(): RawBody | null

  get body(): Body {
    return this
  }

  get exists(): boolean {
    return this.raw !== null
  }

  get mass(): number {
    return this.raw?.isDynamic() ? this.raw.mass() : 0
  }

  get sleeping(): boolean {
    return this.raw?.isSleeping() ?? this.waiting?.at(-1)?.sleeping ?? false
  }

  get velocity(): Readonly<Vector3> {
    return new Vector3().copy(this.raw?.linvel() ?? this.awaited('velocity'))
  }

  set velocity(velocity: Point) {
    const value = checkedPoint(velocity, 'body.velocity')
    this.use({ velocity: value.toArray() })
  }

  get angularVelocity(): Readonly<Vector3> {
    return new Vector3().copy(this.raw?.angvel() ?? this.awaited('angularVelocity'))
  }

  set angularVelocity(velocity: Point) {
    const value = checkedPoint(velocity, 'body.angularVelocity')
    this.use({ angularVelocity: value.toArray() })
  }

  applyImpulse(impulse: Point, point?: Point): void {
    const value = checkedPoint(impulse, "applyImpulse's impulse")
    const at = point && checkedPoint(point, "applyImpulse's point")
    this.use({ impulse: value.toArray(), point: at?.toArray() })
  }

  teleport(position: Point, rotation?: Point | Euler | Quaternion): void {
    const place = checkedPoint(position, "teleport's position")
    const turn = rotation && readQuaternion(rotation, "teleport's rotation")
    if (!this.ended || this.raw) this.moveTo(place, turn)
  }

  /** Hears that something has begun to touch it. */
  collided(_collision: Collision): void {}

  perform(raw: RawBody, call: BodyCall): void {
    if (call.position) {
      raw.setTranslation(vector.fromArray(call.position), true)
      if (call.quaternion) raw.setRotation(quaternion.fromArray(call.quaternion), true)
      raw.setLinvel(STILL, true)
      raw.setAngvel(STILL, true)
    }
    if (call.velocity) raw.setLinvel(vector.fromArray(call.velocity), true)
    if (call.angularVelocity) raw.setAngvel(vector.fromArray(call.angularVelocity), true)
    if (call.impulse && call.point)
      raw.applyImpulseAtPoint(vector.fromArray(call.impulse), other.fromArray(call.point), true)
    else if (call.impulse) raw.applyImpulse(vector.fromArray(call.impulse), true)
    if (call.sleeping) raw.sleep()
  }

  protected moveTo(position: Vector3, rotation?: Quaternion): void {
    this.use({ position: position.toArray(), quaternion: rotation?.toArray() })
  }

  /** What the waiting calls will set, such as the motion that a returning level remembers. A teleport stops it. */
  private awaited(key: 'velocity' | 'angularVelocity'): Vector3 {
    const value = this.waiting?.findLast((call) => call[key] ?? call.position)?.[key]
    return value ? vector.fromArray(value) : STILL
  }

  private use(call: BodyCall): void {
    const { raw } = this
    if (raw) this.perform(raw, call)
    else if (!this.ended) (this.waiting ??= []).push(call)
  }

  protected begin(raw: RawBody): void {
    for (const call of this.waiting ?? []) this.perform(raw, call)
    this.waiting = null
  }

  protected end(): void {
    this.ended = true
    this.waiting = null
  }
}
