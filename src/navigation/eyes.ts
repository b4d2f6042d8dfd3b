import { Matrix4, Vector3, type Object3D } from 'three'
import { Rays, type NameOrObject, type RayOptions } from '../contracts/rays.js'
import { is, type Identities, type Shaped } from '../contracts/saved.js'
import type { Engine } from '../kernel/engine.js'
import { atan2 } from '../math/portable.js'
import { isShownIn } from '../scene/anchor.js'
import { objectIn } from '../scene/object-or-ref.js'
import { readProp, rule, within, type Report } from '../scene/prop-rules.js'
import { trueMatrix } from '../scene/true-matrix.js'
import { isInAgent, looksBackwards, raiseToHead } from './stature.js'
import { Targets } from './targets.js'

export interface SightOptions {
  /** How far it sees, in metres, or a ref to that, which is read in every tick. Default 10. */
  range?: number | { readonly current: number }
  /** The whole width of its view from side to side, in radians, up to 2π. Default 2π/3. */
  viewAngle?: number
  /** The height of its eyes above its origin, in metres. Default: near the top of an agent, the player or an actor. */
  eyeHeight?: number
  /** Returns false for what it sees through, such as glass. Default: all that is drawn hides, except agents. */
  filter?: RayOptions['filter']
}

const RANGE = 10
const VIEW_ANGLE = (2 * Math.PI) / 3
const RULES = {
  range: rule(RANGE, 'metres, 0 or more', (value) => within(value, 0, Infinity)),
  viewAngle: rule(VIEW_ANGLE, 'radians, from 0 to 2π', (value) => within(value, 0, 2 * Math.PI + 0.02)),
  eyeHeight: rule(undefined, 'metres, 0 or more', (value) => within(value, 0)),
}
/** How long the answer of a ray stands, in seconds. */
const RAY_LIFE = 0.1
/** A ray stops this short, so that the floor under a target does not hide it. In metres. */
const MARGIN = 0.05

export const savedEyes = is.object({
  seen: is.boolean,
  /** Ticks until its next ray. */
  wait: is.count,
  target: is.optional(is.string),
  /** It has been given another object or ref since its latest look. */
  switched: is.optional(is.boolean),
})

type SavedEyes = Shaped<typeof savedEyes>

const matrix = new Matrix4()
const way = new Vector3()

/** Whether one object sees another. Range and angle are tested in every tick, and walls only for what passes both. */
export class Eyes {
  /** The level whose names it prefers. */
  scope = ''
  range = RANGE
  viewAngle = VIEW_ANGLE
  eyeHeight: number | undefined
  /** What it watches for: a name, an object or a ref. */
  wanted: NameOrObject | null | undefined
  /** What that is now, if it exists. */
  target: Object3D | undefined
  seen = false
  /** False for one that always knows where its target is. */
  needsSight = true
  /** The target's origin in the world, at the latest look. */
  readonly place = new Vector3()
  private rangeRef: { readonly current: number } | undefined
  private filter: RayOptions['filter']
  private readonly from = new Vector3()
  private readonly to = new Vector3()
  private rayIsDue = false
  private nextRay = 0
  private engine!: Engine
  private readonly excluded: [Object3D | null, Object3D | null] = [null, null]
  private readonly ray: RayOptions = {
    range: 0.5,
    exclude: this.excluded,
    filter: (actor, mesh, id) => !isInAgent(actor) && (this.filter?.(actor, mesh, id) ?? true),
  }

  /** `who` begins an error: `<NavAgent> has sight.` */
  configure(given: SightOptions | boolean | undefined, engine: Engine, who: string): void {
    const options = typeof given === 'object' ? given : undefined
    this.needsSight = given !== false
    const report: Report = (fault) => engine.log.once('error', who + fault)
    this.engine = engine
    const range = options?.range
    this.rangeRef = typeof range === 'object' && range && 'current' in range ? range : undefined
    this.range = readProp('range', this.rangeRef ? this.rangeRef.current : range, RULES.range, report)
    this.viewAngle = readProp('viewAngle', options?.viewAngle, RULES.viewAngle, report)
    this.eyeHeight = readProp('eyeHeight', options?.eyeHeight, RULES.eyeHeight, report)
    this.filter = options?.filter
  }

  /** Tests range and angle. Returns whether `cast` has a ray to cast. */
  glance(observer: Object3D | null | undefined): boolean {
    const { engine, wanted, place, from } = this
    const target = objectOf(wanted, engine, this.scope)
    if (this.rangeRef) this.range = this.rangeRef.current
    if (target !== this.target) this.nextRay = 0
    this.target = target
    if (!observer || !target || !isShownIn(engine.scene, target)) return this.lose()
    place.setFromMatrixPosition(trueMatrix(target, matrix))
    if (!this.needsSight) {
      this.seen = true
      return false
    }
    const m = trueMatrix(observer, matrix).elements
    way.subVectors(place, from.setFromMatrixPosition(matrix))
    if (!(way.lengthSq() <= this.range * this.range)) return this.lose()
    const ahead = (way.x * m[8] + way.z * m[10]) * (looksBackwards(observer) ? -1 : 1)
    const aside = way.x * m[10] - way.z * m[8]
    if ((ahead !== 0 || aside !== 0) && Math.abs(atan2(aside, ahead)) > this.viewAngle / 2) return this.lose()
    if (engine.tick < this.nextRay) return false
    if (this.eyeHeight === undefined) raiseToHead(observer, from)
    else from.y += this.eyeHeight
    raiseToHead(target, this.to.copy(place))
    this.excluded[0] = observer
    this.excluded[1] = target
    return (this.rayIsDue = true)
  }

  cast(): void {
    if (!this.rayIsDue) return
    const { engine, ray } = this
    this.rayIsDue = false
    this.nextRay = engine.tick + Math.round(RAY_LIFE * engine.tickRate)
    ray.range = way.subVectors(this.to, this.from).length() - MARGIN
    this.seen = ray.range <= 0 || engine.systems.find(Rays)!.distance(this.from, way.normalize(), ray) === Infinity
  }

  save(ids: Identities): SavedEyes {
    const { engine, wanted, seen, target } = this
    const switched = (typeof wanted !== 'string' && objectOf(wanted, engine) !== target) || undefined
    return { seen, wait: Math.max(0, this.nextRay - engine.tick), target: ids.idOf(target), switched }
  }

  restore(saved: SavedEyes | undefined, ids: Identities): void {
    const { engine, wanted } = this
    this.seen = saved?.seen ?? false
    this.nextRay = engine.tick + (saved?.wait ?? 0)
    // The inside of a model has no identity.
    this.target =
      ids.find(saved?.target) ?? (typeof wanted === 'string' || saved?.switched ? undefined : objectOf(wanted, engine))
  }

  private lose(): false {
    this.nextRay = 0
    return (this.seen = false)
  }
}

export function objectOf(given: NameOrObject | null | undefined, engine: Engine, from = ''): Object3D | undefined {
  if (!given) return undefined
  if (typeof given === 'string') return engine.system(Targets).find(given, from)
  return objectIn(given) ?? undefined
}
