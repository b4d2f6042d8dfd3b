import type { Object3D } from 'three'
import type { Collision } from '../contracts/bodies.js'
import type { NameOrObject } from '../contracts/rays.js'
import { isPoint, type Point } from '../math/point.js'
import { amount, metres, rule, within, type Rule } from '../scene/prop-rules.js'
import type { SightOptions } from './eyes.js'

/** A node's id, or a place. Props and callbacks have it in the same space as `position`, and `moveTo` in the world. */
export type NavGoal = number | Point

/**
 * It moves while `walking`, `chasing` and `searching`, which is going to where it last saw its quarry. It stands in
 * the rest: `watching` sees the quarry but can get no nearer, and `looking` turns from side to side.
 */
export type NavAgentState = 'idle' | 'walking' | 'blocked' | 'chasing' | 'watching' | 'caught' | 'searching' | 'looking'

export interface NavAgentOptions {
  /** In metres per second. Default 1.5. */
  speed?: number
  /** The fastest that it turns, in radians per second. At 0 the game turns it. Default 8. */
  turnSpeed?: number
  /** Half its width, in metres. Default 0.3. */
  radius?: number
  /** In metres. Default 1.8. */
  height?: number
  /** Where to go: a node's id, or a place in the same space as `position`. It comes before the patrol. Default nowhere. */
  to?: NavGoal | null
  /** Goals to visit in a loop. With no `position`, it starts on the first. Default none. */
  patrol?: readonly NavGoal[] | null
  /** How long it stands at each goal of the patrol, in seconds. Default 0. */
  waitTime?: number
  /** What it follows while it sees it: a name, an object or a ref. Default nothing. */
  chase?: NameOrObject | null
  /** How it sees what it chases. With false it always knows where that is. Default 10 metres and 120°. */
  sight?: SightOptions | boolean
  /** Its speed while it chases and searches, in metres per second. Default `speed`. */
  chaseSpeed?: number
  /** How near it comes to what it chases, in metres. Default 1. */
  stopDistance?: number
  /** How long it looks round where it lost its quarry, in seconds. Default 2. */
  lookTime?: number
  /** Whether it is solid inside `<Physics>`. Default true. */
  body?: boolean
  /** Called once on reaching a goal, and at each goal of a patrol. */
  onArrive?: (goal: NavGoal) => void
  /** Called once when it is as near as it can get to a goal that it cannot reach. */
  onBlocked?: (goal: NavGoal) => void
  /** Called each time it comes within `stopDistance` of what it chases. */
  onCatch?: (target: Object3D) => void
  /** Called in the tick in which its `state` changes. */
  onStateChange?: (state: NavAgentState, previous: NavAgentState) => void
  /** Called when a moving body or the player begins to touch it. */
  onCollide?: (collision: Collision) => void
}

export const AGENT_RULES: Readonly<Record<string, Rule>> = {
  speed: amount(1.5),
  turnSpeed: rule(8, 'radians per second, 0 or more', (value) => within(value, 0, Infinity)),
  radius: metres(0.3),
  height: metres(1.8),
  waitTime: amount(0),
  chaseSpeed: rule(null, 'a number of 0 or more', (value) => within(value, 0)),
  stopDistance: amount(1),
  lookTime: amount(2),
}

/** A goal as plain data. */
export type PlainGoal = number | readonly [number, number, number]

export const isGoal = (goal: unknown): goal is NavGoal => Number.isInteger(goal) || isPoint(goal)

export function plainGoal(goal: NavGoal): PlainGoal {
  if (typeof goal === 'number') return goal
  return 'x' in goal ? [goal.x, goal.y, goal.z] : [goal[0], goal[1], goal[2]]
}

export function sameGoal(a: PlainGoal | null, b: PlainGoal | null): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2]
}
