import type { Vector3 } from 'three'
import type { ActionState } from '../input/action.js'
import type { Input } from '../input/input.js'
import { cos, sin } from '../math/portable.js'

/** Multiples of the walking speed. */
const STRAFE = 0.75
const SPRINT_FORWARD = 2
const SPRINT_SIDEWAYS = 1.25

/** Turns the movement actions into a velocity. */
export class Gait {
  private readonly actions: Record<'forward' | 'back' | 'left' | 'right' | 'sprint', ActionState>

  constructor(input: Input) {
    this.actions = {
      forward: input.action('forward'),
      back: input.action('back'),
      left: input.action('left'),
      right: input.action('right'),
      sprint: input.action('sprint'),
    }
  }

  /**
   * Writes the wanted velocity over the ground, for a walking speed of 1. It lies on an ellipse, so no diagonal is faster.
   * One who `turnsToWalk` is always going forwards, and so is as fast in every direction.
   */
  velocity({ yaw, turnsToWalk = false }: { yaw: number; turnsToWalk?: boolean }, target: Vector3): Vector3 {
    const { forward, back, left, right, sprint } = this.actions
    let ahead = forward.value - back.value
    let aside = right.value - left.value
    const length = Math.max(1, Math.sqrt(ahead * ahead + aside * aside))
    const pace = sprint.held && (ahead > 0 || turnsToWalk) ? SPRINT_FORWARD : 1
    ahead *= pace / length
    aside *= (turnsToWalk ? pace : sprint.held ? SPRINT_SIDEWAYS : STRAFE) / length
    const sine = sin(yaw)
    const cosine = cos(yaw)
    return target.set(aside * cosine - ahead * sine, 0, -ahead * cosine - aside * sine)
  }
}
