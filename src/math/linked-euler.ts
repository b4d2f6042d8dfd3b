import { Euler, type EulerOrder, type Object3D, type Quaternion } from 'three'
import { anglesOf, turnFromEuler } from './portable-turns.js'

interface Watched extends Quaternion {
  /** It has changed since the angles were last worked out from it. */
  aheadOfAngles: boolean
}

function noteChange(this: Watched): void {
  this.aheadOfAngles = true
}

/**
 * An Euler that works its angles out from a quaternion when they are read. Physics turns thousands of actors in a tick,
 * and few are ever asked for their angles. three reads and writes `_x` and its kin from outside, so those are the accessors.
 */
class LinkedEuler {
  readonly isEuler = true
  readonly #quaternion: Watched
  #x = 0
  #y = 0
  #z = 0
  #order: EulerOrder = Euler.DEFAULT_ORDER

  static {
    // Euler's constructor would write to the accessors before their fields exist, and r3f copies only between equal constructors.
    Object.setPrototypeOf(this.prototype, Euler.prototype)
    this.prototype.constructor = Euler
  }

  constructor(quaternion: Quaternion) {
    this.#quaternion = Object.assign(quaternion._onChange(noteChange), { aheadOfAngles: false })
  }

  get _x(): number {
    return this.#current().#x
  }

  set _x(x: number) {
    this.#current().#x = x
  }

  get _y(): number {
    return this.#current().#y
  }

  set _y(y: number) {
    this.#current().#y = y
  }

  get _z(): number {
    return this.#current().#z
  }

  set _z(z: number) {
    this.#current().#z = z
  }

  get _order(): EulerOrder {
    return this.#order
  }

  set _order(order: EulerOrder) {
    this.#current().#order = order
  }

  _onChangeCallback(this: LinkedEuler & Euler): void {
    turnFromEuler(this, this.#quaternion)
    this.#quaternion.aheadOfAngles = false
  }

  toJSON(this: Euler): Euler {
    return this.clone()
  }

  #current(): this {
    if (!this.#quaternion.aheadOfAngles) return this
    this.#quaternion.aheadOfAngles = false
    const angles = anglesOf(this.#quaternion, this.#order)
    this.#x = angles[0]
    this.#y = angles[1]
    this.#z = angles[2]
    return this
  }
}

/** Replaces three's link between an object's `rotation` and its `quaternion` with one that is the same in every engine. */
export function linkPortably(object: Object3D): void {
  Object.defineProperty(object, 'rotation', { value: new LinkedEuler(object.quaternion) })
}
