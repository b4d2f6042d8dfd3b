import type { Vector3 } from 'three'
import type { ActionState } from '../input/action.js'
import type { Input } from '../input/input.js'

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

  /** Writes the wanted velocity over the ground, for a walking speed of 1. It lies on an ellipse, so no diagonal is faster. */
  velocity({ yaw }: { yaw: number }, target: Vector3): Vector3 {
    const { forward, back, left, right, sprint } = this.actions
    let ahead = forward.value - back.value
    let aside = right.value - left.value
    const length = Math.max(1, Math.sqrt(ahead * ahead + aside * aside))
    ahead *= (sprint.held && ahead > 0 ? SPRINT_FORWARD : 1) / length
    aside *= (sprint.held ? SPRINT_SIDEWAYS : STRAFE) / length
    const sin = Math.sin(yaw)
    const cos = Math.cos(yaw)
    return target.set(aside * cos - ahead * sin, 0, -ahead * cos - aside * sin)
  }
}
