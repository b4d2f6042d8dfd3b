import { CatmullRomCurve3, Matrix4, Object3D, Vector3 } from 'three'
import { describe } from '../formats/describe.js'
import type { Engine } from '../kernel/engine.js'
import { isPoint, readPoint, type Point } from '../math/point.js'
import { fromLevel } from '../scene/from-level.js'
import { amount, readProps, reportTo, type Numbers } from '../scene/prop-rules.js'
import { Director } from './director.js'
import { RAIL, type SavedShot } from './saved-shots.js'
import { CAMERA_RULES, Shot, type CameraProps } from './shot.js'
import { Subject, type CameraTarget } from './subject.js'

const EASES = {
  linear: (part: number): number => part,
  in: (part: number): number => part * part,
  out: (part: number): number => part * (2 - part),
  inOut: (part: number): number => part * part * (3 - 2 * part),
}

export interface CinematicCameraProps extends CameraProps {
  /** Where it stands when it has no `path`, in metres. Default: where the view was. */
  position?: Point
  /** Points that it passes through on a smooth curve, at constant speed, from the first each time it is activated. */
  path?: readonly Point[]
  /** What it looks at: an actor's name, an object, a ref or a point. Default: along the path. */
  target?: CameraTarget
  /** Added to the place of `target`, in metres, to look at a face and not at feet. Default `[0, 0, 0]`. */
  targetOffset?: Point
  /** Seconds from the start to the end, or round a loop. Default 5. */
  duration?: number
  /** Whether the path is closed and followed for ever. Default false. */
  loop?: boolean
  /** How it gathers and loses speed: a name, or a function from time to distance, both from 0 to 1. Default `"linear"`. */
  ease?: 'linear' | 'in' | 'out' | 'inOut' | ((part: number) => number)
  /** Called in the tick in which `duration` is up, if it is still active. A loop never ends. */
  onEnd?: () => void
  /** Whether an actor with `useThirdPersonControls` may walk meanwhile, as under a fixed camera. Default false. */
  controls?: boolean
}

const NAME = '<CinematicCamera>'
const RULES = { ...CAMERA_RULES, duration: amount(5) }
/** Samples of the curve's length between two points. */
const SAMPLES = 200
/** The share of the path on either side from which its direction is taken. */
const GLANCE = 1e-3
const ROUNDING = 1e-9
const ZERO: Point = [0, 0, 0]

const focus = new Vector3()
const behind = new Vector3()
const matrix = new Matrix4()

/** Stands still or rides a rail, and watches something. */
export class CinematicShot extends Shot {
  override readonly rewinds = true
  private readonly subject: Subject
  private readonly offset = new Vector3()
  private points: Vector3[] = []
  private rail: CatmullRomCurve3 | null = null
  private props: CinematicCameraProps = {}
  private ease = EASES.linear
  private duration = 0
  private ticks = 0
  private ended = false

  constructor(
    private readonly engine: Engine,
    scope = '',
    private readonly level: Object3D | null = null,
  ) {
    super()
    this.subject = new Subject(engine, `${NAME} has target`, scope, level)
  }

  configure(props: CinematicCameraProps): void {
    const { ease = 'linear', targetOffset = ZERO, position, path, loop = false } = props
    const { blendTime, fov, duration } = readProps<Numbers<typeof RULES>>(RULES, props, reportTo(this.engine.log, NAME))
    Object.assign(this, { props, blendTime, fov, duration, allowsWalking: props.controls ?? false })
    this.subject.set(props.target)
    if (typeof ease === 'function') this.ease = ease
    else if (Object.hasOwn(EASES, ease)) this.ease = EASES[ease]
    else this.report(`ease ${describe(ease)}. Give linear, in, out, inOut or a function.`)
    if (isPoint(targetOffset)) readPoint(targetOffset, this.offset)
    else this.report(`targetOffset ${describe(targetOffset)}. Give three finite numbers.`)
    if (path !== undefined && !Array.isArray(path))
      return this.report(`path ${describe(path)}. Give an array of points.`)
    const given: readonly Point[] = path ?? (position ? [position] : [])
    const bad = given.findIndex((point) => !isPoint(point))
    if (bad < 0) this.lay(given, loop)
    else this.report(`${path ? `path[${bad}]` : 'position'} ${describe(given[bad])}. Give three finite numbers.`)
  }

  override enter(anew: boolean): void {
    if (anew) this.ticks = 0
    if (anew) this.ended = false
    this.place()
  }

  override tick(): void {
    const { engine, props } = this
    this.ticks++
    // The game's own callbacks must not suspend the task that all cameras share.
    try {
      this.place()
      if (this.ended || props.loop || this.ticks / engine.tickRate < this.duration - ROUNDING) return
      this.ended = true
      if (engine.system(Director).isActive(this)) props.onEnd?.()
    } catch (error) {
      engine.log.once('error', `${NAME}'s ease or onEnd threw: ${String(error)}`, error as Error)
    }
  }

  override save(): SavedShot {
    return { ...super.save(), rail: RAIL.read(this) }
  }

  override restore(saved: SavedShot): void {
    super.restore(saved)
    if (saved.rail) RAIL.write(this, saved.rail)
  }

  private lay(given: readonly Point[], closed: boolean): void {
    const points = given
      .map((point) => readPoint(point, new Vector3()))
      .filter((point, i, all) => !all[i - 1]?.equals(point))
    if (closed && points.length > 2 && points[0].equals(points.at(-1)!)) points.pop()
    const same = points.length === this.points.length && points.every((point, i) => point.equals(this.points[i]))
    if (same && closed === this.rail?.closed) return
    this.points = points
    this.rail = points.length > 1 ? new CatmullRomCurve3(points, closed, 'centripetal') : null
    if (this.rail) this.rail.arcLengthDivisions = points.length * SAMPLES
  }

  private place(): void {
    const { now, rail, points, subject, duration } = this
    const laps = duration > 0 ? this.ticks / this.engine.tickRate / duration : 1
    const along = rail ? this.ease(rail.closed ? laps % 1 : Math.min(laps, 1)) : 0
    if (rail) this.pointAt(along, now.position)
    else if (points.length > 0) fromLevel(now.position.copy(points[0]), this.level)
    if (subject.locate(focus)) focus.add(this.offset).sub(now.position)
    else if (rail && !subject.given) this.pointAt(along + GLANCE, focus).sub(this.pointAt(along - GLANCE, behind))
    else return
    if (focus.lengthSq() === 0) return
    now.quaternion.setFromRotationMatrix(matrix.lookAt(behind.set(0, 0, 0), focus, Object3D.DEFAULT_UP))
  }

  private pointAt(along: number, target: Vector3): Vector3 {
    const rail = this.rail!
    rail.getPointAt((rail.closed ? along - Math.floor(along) : Math.min(Math.max(along, 0), 1)) || 0, target)
    return fromLevel(target, this.level)
  }

  private report(fault: string): void {
    this.engine.log.once('error', `${NAME} has ${fault}`)
  }
}
