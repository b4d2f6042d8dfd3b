import { Matrix4, type Object3D, type Vector3 } from 'three'
import type { NameOrObject } from '../contracts/rays.js'
import { describe } from '../formats/describe.js'
import type { Engine } from '../kernel/engine.js'
import { answersTo } from '../kernel/names.js'
import { isPoint, readPoint, type Point } from '../math/point.js'
import { isObjectOrRef, objectIn } from '../scene/object-or-ref.js'
import { findFrom, isPartial } from '../scene/find-from.js'
import { fromLevel } from '../scene/from-level.js'
import { trueMatrix } from '../scene/true-matrix.js'

/** An actor's name, an object, a ref to one, or a point. */
export type CameraTarget = NameOrObject | Point

/** A subject that moves farther than this in one tick has been teleported, and the camera cuts. In metres. */
export const TELEPORT = 5

const matrix = new Matrix4()

/** Finds what a prop names, for as long as it is there. */
export class Subject {
  /** Whether the last two calls of `locate` found the same object. */
  same = false
  private located: Object3D | null = null
  private target: CameraTarget | undefined
  private named: Object3D | undefined
  private reported = false

  /**
   * `prop` is how an error begins, such as `<TopDownCamera> has target`. Names in the level `scope` are preferred, and a
   * point is in the space of `level`.
   */
  constructor(
    private readonly engine: Engine,
    private readonly prop: string,
    private readonly scope = '',
    private readonly level: Object3D | null = null,
  ) {}

  get given(): boolean {
    return this.target !== undefined
  }

  set(target: CameraTarget | undefined | null): void {
    if (target !== this.target) this.reported = false
    if (target === undefined || target === null) this.target = undefined
    else if (typeof target === 'string' || isObjectOrRef(target) || isPoint(target)) this.target = target
    else this.engine.log.once('error', `${this.prop} ${describe(target)}. Give a name, an object, a ref or a point.`)
  }

  /** The object, unless it is a point or is not there. */
  find(): Object3D | null {
    const { target } = this
    if (typeof target === 'string') return this.lookUp(target) ?? null
    return isPoint(target) ? null : objectIn(target)
  }

  /** Writes its true place in the world, and says whether it has one. */
  locate(place: Vector3): boolean {
    const object = this.find()
    this.same = object !== null && object === this.located
    this.located = object
    if (object) place.setFromMatrixPosition(trueMatrix(object, matrix))
    else if (isPoint(this.target)) fromLevel(readPoint(this.target, place), this.level)
    else return false
    return true
  }

  private lookUp(name: string): Object3D | undefined {
    const { engine, named, scope } = this
    if (named?.parent && answersTo(named, name, scope)) return named
    // The view may still be blending away from a camera whose level has gone, and a neighbour's namesake is not its target.
    if (this.level && !this.level.parent) return named?.parent ? named : undefined
    try {
      // One that has been seen and has gone is no mistake, and one that has been reported is not worth a search.
      const present = named?.parent && named.name === name ? named : undefined
      const lenient = this.reported || !engine.loop.ticking || isPartial(engine, scope) || isPartial(engine, name)
      this.named = findFrom(engine, name, scope) ?? present ?? (lenient ? undefined : engine.actor(name, scope))
      this.reported ||= this.named !== undefined
    } catch (error) {
      this.named = undefined
      this.reported = true
      engine.log.once('warn', `${this.prop} "${name}". ${(error as Error).message}`)
    }
    return this.named
  }
}
