import { MathUtils, Vector3, type Quaternion, type Object3D } from 'three'
import { Boom } from '../camera/boom.js'
import { Director } from '../camera/director.js'
import type { SavedShot } from '../camera/saved-shots.js'
import { CAMERA_RULES, Shot, type CameraProps, type View } from '../camera/shot.js'
import { Subject, TELEPORT, type CameraTarget } from '../camera/subject.js'
import type { RayOptions } from '../contracts/rays.js'
import { Input } from '../input/input.js'
import type { Engine } from '../kernel/engine.js'
import { exp } from '../math/portable.js'
import { Picker } from '../picking/picker.js'
import type { Blend } from '../scene/motion.js'
import { amount, finite, readProps, reportTo, within, type Numbers, type Rule } from '../scene/prop-rules.js'
import { MouseLook, orient, type Angles } from './mouse-look.js'

export interface ThirdPersonCameraProps extends CameraProps {
  /** What it orbits: an actor's name, an object, a ref or a point. */
  target: CameraTarget
  /** How far behind the target it is when nothing is in the way, in metres. Default 4. */
  distance?: number
  /** How far above the target's origin it looks, in metres. Default 1.5. */
  height?: number
  /** How far to the right it is, in metres, for a view over the shoulder. Default 0. */
  shoulder?: number
  /** The heading at the start, in radians: 0 looks down -Z, and more turns left. A new value turns it. Default 0. */
  yaw?: number
  /** How far up it looks at the start, in radians. Default -0.3. */
  pitch?: number
  /** The farthest that it looks down, in radians. Default -1.3. */
  minPitch?: number
  /** The farthest that it looks up, in radians. Default 1. */
  maxPitch?: number
  /** Seconds in which it makes up about two thirds of a rise or fall of the target. Default 0.08. */
  smoothing?: number
  /** Seconds in which it eases about two thirds of the way back out, once a wall is gone. Default 0.3. */
  recovery?: number
  /** Radians of turn per pixel of mouse movement. Default 0.002. */
  sensitivity?: number
  /** Whether pushing the mouse forward looks down. Default false. */
  invertY?: boolean
  /** Returns false for what the camera may pass through. Default: it avoids all but the target, agents and small things that move. */
  filter?: RayOptions['filter']
}

/** In radians. Straight up or down, a view has no heading. */
const STEEPEST = 1.56

const pitchLimit = (fallback: number): Rule<number> => ({
  fallback,
  read: (value) =>
    within(value, -Math.PI / 2, Math.PI / 2) ? MathUtils.clamp(value as number, -STEEPEST, STEEPEST) : undefined,
  advice: () => 'Give radians, from -π/2 to π/2.',
})

const RULES = {
  ...CAMERA_RULES,
  distance: amount(4),
  height: amount(1.5),
  shoulder: finite(0),
  yaw: finite(0),
  pitch: finite(-0.3),
  minPitch: pitchLimit(-1.3),
  maxPitch: pitchLimit(1),
  smoothing: amount(0.08),
  recovery: amount(0.3),
  sensitivity: finite(0.002),
}

const place = new Vector3()

/** Orbits a target by mouse look, on a boom that keeps out of walls. */
export class ThirdPersonShot extends Shot {
  override readonly heading: Angles
  private settings: Numbers<typeof RULES> | undefined
  private readonly subject: Subject
  private readonly look: MouseLook
  private readonly boom: Boom
  private readonly feet = new Vector3()
  /** The pivot and the share of the arm in use, after the latest tick and before it. */
  private readonly latest = { pivot: new Vector3(), share: 1 }
  private readonly earlier = { pivot: new Vector3(), share: 1 }
  private following = false
  private step = 0

  constructor(
    private readonly engine: Engine,
    scope = '',
    level: Object3D | null = null,
  ) {
    super()
    this.subject = new Subject(engine, '<ThirdPersonCamera> has target', scope, level)
    this.look = new MouseLook(engine, 'orbit', () => false)
    this.heading = this.look.ticked
    this.boom = new Boom(engine, engine.system(Picker))
  }

  configure(props: ThirdPersonCameraProps): void {
    const old = this.settings
    const settings = readProps<Numbers<typeof RULES>>(RULES, props, reportTo(this.engine.log, '<ThirdPersonCamera>'))
    this.settings = settings
    const { yaw, pitch, minPitch, maxPitch, sensitivity } = settings
    this.blendTime = settings.blendTime
    this.fov = settings.fov
    this.boom.filter = props.filter
    this.subject.set(props.target)
    Object.assign(this.look, { sensitivity, minPitch, maxPitch, invertY: props.invertY ?? false })
    if (yaw !== old?.yaw || pitch !== old.pitch) this.look.set(yaw, pitch)
  }

  /** Takes the pointer, until the result is called. */
  takeControl(): () => void {
    const director = this.engine.system(Director)
    const unwant = this.engine.system(Input).pointer?.want()
    this.look.onCut = () => {
      orient(this.heading, this.now.quaternion)
      director.showAgain()
    }
    const stopLooking = this.look.listen(() => director.current === this)
    return () => {
      stopLooking()
      unwant?.()
    }
  }

  override enter(): void {
    this.following = false
    this.look.set(this.heading.yaw, this.heading.pitch)
    this.tick(0)
  }

  override tick(step: number): void {
    this.step = step
    this.boom.rays.together(this.follow)
  }

  override followed(): Object3D | null {
    return this.subject.find()
  }

  override save(): SavedShot {
    const { heading, feet, latest, following } = this
    const orbit = { ...heading, feet: feet.toArray(), pivot: latest.pivot.toArray(), share: latest.share, following }
    return { ...super.save(), orbit }
  }

  override restore(saved: SavedShot): void {
    const { orbit } = saved
    super.restore(saved)
    if (!orbit) return
    this.look.set(orbit.yaw, orbit.pitch)
    this.feet.fromArray(orbit.feet)
    this.following = orbit.following
    this.boom.exclude = this.subject.find()
    for (const boom of [this.latest, this.earlier]) {
      boom.pivot.fromArray(orbit.pivot)
      boom.share = orbit.share
    }
  }

  override turned(quaternion: Quaternion): void {
    this.look.face(quaternion)
    orient(this.heading, this.now.quaternion)
  }

  override draw(blend: Blend, target: View): View {
    const { earlier, latest } = this
    super.draw(blend, target)
    this.boom.pivot.lerpVectors(earlier.pivot, latest.pivot, blend.alpha)
    // The mouse has turned the arm since the tick, perhaps into a wall.
    this.swing(this.look.live, target)
    return this.mountOn(target, Math.min(earlier.share + (latest.share - earlier.share) * blend.alpha, this.boom.clear))
  }

  private readonly follow = (): void => {
    const { boom, feet, earlier, latest, now, step, subject } = this
    const { height, smoothing, recovery } = this.settings!
    const found = subject.locate(place)
    const cut = !this.following || (found && place.distanceTo(feet) > TELEPORT)
    if (found) feet.copy(place)
    this.following ||= found
    boom.exclude = subject.find()
    earlier.pivot.copy(latest.pivot)
    earlier.share = latest.share
    // The pivot ducks under a ceiling that the target has crouched to pass.
    place.copy(feet).y += height / 2
    const wanted = place.y + boom.headroom(place, height / 2, now)
    const lag = cut || smoothing === 0 ? 0 : (earlier.pivot.y - wanted) * exp(-step / smoothing)
    const y = lag > 0 ? place.y + boom.headroom(place, wanted + lag - place.y, now) : Math.max(wanted + lag, place.y)
    boom.pivot.copy(latest.pivot.set(feet.x, y, feet.z))
    this.swing(this.heading, now)
    const eases = !cut && recovery > 0 && boom.clear > earlier.share
    latest.share = boom.clear - (eases ? (boom.clear - earlier.share) * exp(-step / recovery) : 0)
    this.mountOn(now, latest.share)
    if (!cut) return
    earlier.pivot.copy(latest.pivot)
    earlier.share = latest.share
  }

  private swing(angles: Angles, view: View): void {
    const { shoulder, distance } = this.settings!
    this.boom.arm.set(shoulder, 0, distance).applyQuaternion(orient(angles, view.quaternion))
    this.boom.measure(view)
  }

  private mountOn(view: View, share: number): View {
    view.position.copy(this.boom.pivot).addScaledVector(this.boom.arm, share)
    return view
  }
}
