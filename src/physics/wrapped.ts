import type { Vector3, Vector3Like } from 'three'

/** What wasm-bindgen makes of a Rust value: a pointer, and members that read through it. */
export interface Wrapped {
  __wbg_ptr: number
  free(): void
}

/** A vector or a quaternion in Rapier's memory. */
export interface WrappedVector extends Wrapped {
  x: number
  y: number
  z: number
  readonly w: number
}

/** Copies a vector out of Rapier's memory, and frees it there. */
export function receive(raw: Vector3Like & Pick<Wrapped, 'free'>, target: Vector3): void {
  target.x = raw.x
  target.y = raw.y
  target.z = raw.z
  raw.free()
}

interface Wrapper {
  readonly prototype: object
  __wrap?: (pointer: number) => Wrapped
}

/**
 * Makes one of wasm-bindgen's classes give one object for every pointer, from `begin` to `end`. Otherwise each result is a
 * new object, of which a FinalizationRegistry is told. The peer's pinned version keeps these internals as they are.
 */
export class Reuse {
  private type: Wrapper | undefined
  private wrap: Wrapper['__wrap']
  private only!: Wrapped

  /** Rapier does not export the classes, so each is known by its first instance. */
  learn(sample: object): this {
    if (this.type) return this
    const type: Wrapper = (this.type = sample.constructor)
    this.only = Object.create(type.prototype) as Wrapped
    this.wrap = type.__wrap
    return this
  }

  begin(): void {
    if (this.wrap) this.type!.__wrap = this.rewrap
  }

  end(): void {
    if (this.wrap) this.type!.__wrap = this.wrap
  }

  private readonly rewrap = (pointer: number): Wrapped => {
    this.only.__wbg_ptr = pointer >>> 0
    return this.only
  }
}
