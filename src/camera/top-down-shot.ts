import { Euler, Vector3, type Object3D } from 'three'
import type { Engine } from '../kernel/engine.js'
import { turnFromEuler } from '../math/portable-turns.js'
import { cos, exp, sin, tan } from '../math/portable.js'
import { amount, between, finite, readProps, reportTo, type Numbers } from '../scene/prop-rules.js'
import { TRAIL, type SavedShot } from './saved-shots.js'
import { CAMERA_RULES, Shot, type CameraProps } from './shot.js'
import { Subject, TELEPORT, type CameraTarget } from './subject.js'

export interface TopDownCameraProps extends CameraProps {
  /** What it follows: an actor's name, an object, a ref or a point. */
  target: CameraTarget
  /** How far above the target it is, in metres. Default 12. */
  height?: number
  /** How far it leans from looking straight down, in radians, up to 1.5. Default 0.5. */
  tilt?: number
  /** The heading that is up on the screen, in radians: 0 is -Z, and more turns left. Default 0. */
  yaw?: number
  /** Seconds in which it makes up about two thirds of its lag. 0 is rigid. Default 0.15. */
  smoothing?: number
}

const RULES = {
  ...CAMERA_RULES,
  height: amount(12),
  tilt: between(0.5, 0, 1.5),
  yaw: finite(0),
  smoothing: amount(0.15),
}

const place = new Vector3()
const euler = new Euler(0, 0, 0, 'YXZ')

/** Follows a target from above. */
export class TopDownShot extends Shot {
  private settings!: Numbers<typeof RULES>
  private readonly subject: Subject
  private readonly focus = new Vector3()
  private readonly seenAt = new Vector3()
  private following = false

  constructor(
    private readonly engine: Engine,
    scope = '',
    level: Object3D | null = null,
  ) {
    super()
    this.subject = new Subject(engine, '<TopDownCamera> has target', scope, level)
  }

  configure(props: TopDownCameraProps): void {
    this.settings = readProps(RULES, props, reportTo(this.engine.log, '<TopDownCamera>'))
    this.blendTime = this.settings.blendTime
    this.fov = this.settings.fov
    this.subject.set(props.target)
  }

  override followed(): Object3D | null {
    return this.subject.find()
  }

  override save(): SavedShot {
    return { ...super.save(), trail: TRAIL.read(this) }
  }

  override restore(saved: SavedShot): void {
    super.restore(saved)
    if (saved.trail) TRAIL.write(this, saved.trail)
    // It must know its target again, to tell a teleport from a change of target.
    this.subject.locate(place)
  }

  override enter(): void {
    this.following = false
    this.tick(0)
  }

  override tick(step: number): void {
    const { focus, seenAt, now } = this
    const { height, tilt, yaw, smoothing } = this.settings
    let cut = false
    if (this.subject.locate(place)) {
      cut = !this.following || (this.subject.same && place.distanceTo(seenAt) > TELEPORT)
      if (cut || smoothing === 0) focus.copy(place)
      else focus.lerp(place, 1 - exp(-step / smoothing))
      seenAt.copy(place)
      this.following = true
    }
    const back = height * tan(tilt)
    now.position.set(sin(yaw) * back, height, cos(yaw) * back).add(focus)
    turnFromEuler(euler.set(tilt - Math.PI / 2, yaw, 0), now.quaternion)
    if (cut) this.before.copy(now)
  }
}
