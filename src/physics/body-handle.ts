import { Euler, Quaternion, Vector3, type Object3D } from 'three'
import type { Body, Collision, Solid } from '../contracts/bodies.js'
import { describe } from '../formats/describe.js'
import { isPoint, readPoint, type Point } from '../math/point.js'
import { turnFromEuler } from '../math/portable-turns.js'
import { readRotation } from '../scene/placement.js'
import type { RawBody } from './rapier.js'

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

/** The user's side of a body. Rapier panics on a freed handle, so every call first asks whether there is one. */
export abstract class BodyHandle implements Body, Solid {
  /** Calls made before the body existed. */
  private waiting: ((raw: RawBody) => void)[] | null = null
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
    return this.raw?.isSleeping() ?? false
  }

  get velocity(): Readonly<Vector3> {
    return new Vector3().copy(this.raw?.linvel() ?? STILL)
  }

  set velocity(velocity: Point) {
    const value = checkedPoint(velocity, 'body.velocity')
    this.use((raw) => raw.setLinvel(value, true))
  }

  get angularVelocity(): Readonly<Vector3> {
    return new Vector3().copy(this.raw?.angvel() ?? STILL)
  }

  set angularVelocity(velocity: Point) {
    const value = checkedPoint(velocity, 'body.angularVelocity')
    this.use((raw) => raw.setAngvel(value, true))
  }

  applyImpulse(impulse: Point, point?: Point): void {
    const value = checkedPoint(impulse, "applyImpulse's impulse")
    const at = point && checkedPoint(point, "applyImpulse's point")
    this.use((raw) => (at ? raw.applyImpulseAtPoint(value, at, true) : raw.applyImpulse(value, true)))
  }

  teleport(position: Point, rotation?: Point | Euler | Quaternion): void {
    const place = checkedPoint(position, "teleport's position")
    const turn = rotation && readQuaternion(rotation, "teleport's rotation")
    if (!this.ended || this.raw) this.moveTo(place, turn)
  }

  /** Hears that something has begun to touch it. */
  collided(_collision: Collision): void {}

  protected moveTo(position: Vector3, rotation?: Quaternion): void {
    this.use((raw) => {
      raw.setTranslation(position, true)
      if (rotation) raw.setRotation(rotation, true)
      raw.setLinvel(STILL, true)
      raw.setAngvel(STILL, true)
    })
  }

  protected use(work: (raw: RawBody) => void): void {
    const { raw } = this
    if (raw) work(raw)
    else if (!this.ended) (this.waiting ??= []).push(work)
  }

  protected begin(raw: RawBody): void {
    for (const work of this.waiting ?? []) work(raw)
    this.waiting = null
  }

  protected end(): void {
    this.ended = true
    this.waiting = null
  }
}
