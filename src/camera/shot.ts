import { Quaternion, Vector3, type Object3D } from 'three'
import { slerp } from '../math/portable-turns.js'
import type { Blend } from '../scene/motion.js'
import { VIEW, type SavedShot } from './saved-shots.js'
import { amount, between } from '../scene/prop-rules.js'

/** Where a camera is and how wide it sees. */
export class View {
  readonly position = new Vector3()
  readonly quaternion = new Quaternion()
  /** Vertical, in degrees, as in three. */
  fov = 50

  copy({ position, quaternion, fov }: View): this {
    this.position.copy(position)
    this.quaternion.copy(quaternion)
    this.fov = fov
    return this
  }

  /** Moves part of the way to another view. */
  mix(other: View, { alpha }: Blend): this {
    if (alpha >= 1) return this.copy(other)
    this.position.lerp(other.position, alpha)
    slerp(this.quaternion, other.quaternion, alpha)
    this.fov += (other.fov - this.fov) * alpha
    return this
  }
}

/** The props that all cameras have. */
export interface CameraProps {
  /** Whether it wants the view. Of those that do, the one that was activated last has it. Default true. */
  active?: boolean
  /** Seconds that a change to it takes, and a change from it to a camera with no `blendTime`. Default 0, a cut. */
  blendTime?: number
  /** The vertical field of view, in degrees as in three. Default: that of the game's own camera. */
  fov?: number
}

export const CAMERA_RULES = { blendTime: amount(), fov: between(undefined, 1, 179) }

/** One way of placing the camera. This one stays where it is put. */
export class Shot {
  /** After the latest tick, and before it. */
  readonly now = new View()
  readonly before = new View()
  blendTime: number | undefined
  fov: number | undefined
  /** Whether a controlled actor may walk while this has the view. */
  allowsWalking = true
  /** Whether it begins again each time that it is activated. */
  readonly rewinds: boolean = false
  /** The heading that walking is relative to, when it is newer than the camera's. */
  readonly heading: { readonly yaw: number } | null = null

  /** It is about to be seen: puts `now` in place with no easing. `anew` is whether it has just been activated. */
  enter(_anew: boolean): void {}

  /** Moves `now` on by one tick. */
  tick(_step: number): void {}

  /** Someone has turned the camera, as `lookAt` does, while this had the view. */
  turned(_quaternion: Quaternion): void {}

  /** What it travels with, which levels load round. */
  followed(): Object3D | null {
    return null
  }

  save(): SavedShot {
    return { view: VIEW.read(this.now) }
  }

  restore({ view }: SavedShot): void {
    VIEW.write(this.now, view)
    this.before.copy(this.now)
  }

  /** Writes the view to draw, between the last two ticks. */
  draw(blend: Blend, target: View): View {
    return target.copy(this.before).mix(this.now, blend)
  }
}
