import type { Vector3 } from 'three'

/** A node's id, or a place in the world. */
export type Goal = number | Readonly<Vector3>

/** `blocked` is as near as it can get to a goal that it cannot reach. */
export type WalkStatus = 'idle' | 'planning' | 'moving' | 'arrived' | 'blocked'

/** In metres, and metres per second. */
export interface Build {
  speed: number
  radius: number
  height: number
}

/** One agent's feet on a graph or a mesh. It finds the way and follows it; the agent chooses goals, turns and calls back. */
export interface Walker {
  /** In the world. */
  readonly position: Readonly<Vector3>
  readonly velocity: Readonly<Vector3>
  readonly status: WalkStatus
  /** The node that it stands on or last passed. A mesh has none. */
  readonly occupiedNode: number | undefined
  /** The agent changes its numbers, which apply from the next step. */
  readonly build: Build
  /** Replaces the goal, without a jump. Gives what is wrong with a goal that cannot be taken, as the end of a sentence. */
  goTo(goal: Goal): string | undefined
  /** Drops the goal, and stands where it is. */
  stop(): void
  teleport(position: Readonly<Vector3>): void
  /** Visits the corners of the way ahead, in the world, for the debug view. */
  trace(visit: (corner: Readonly<Vector3>) => void): void
  leave(): void
  /** What turned out to be wrong with a goal that was given before the ground had loaded. It is then `blocked`. */
  readonly fault?: string
  /** Set by the agent. Called when the ground has put the walker somewhere, as it may on loading. */
  onPlaced?: () => void
  /** Set by the agent. Whether the straight line between two places in the world is open floor. */
  isOpen?: (from: Readonly<Vector3>, to: Readonly<Vector3>) => boolean
  /** Puts it at a goal, as soon as the ground has loaded. Without this, the agent teleports it to a place. */
  startAt?(goal: Goal): void
  /** Like `goTo`, for a quarry: as near to the place as the ground allows, even between nodes. */
  approach?(place: Readonly<Vector3>): void
  /** Spends what an arrival left of the latest step on a goal that has been given since. */
  carryOn?(): void
}

/** What `<NavGraph>` and `<NavMesh>` give the agents inside them. */
export interface Ground {
  /** A walker may join, and be given a goal, before the ground has loaded. It waits. */
  join(position: Readonly<Vector3>, build: Build): Walker
  /** Plans a counted amount, and moves every walker. Called once a tick, after the agents have chosen their goals. */
  step(seconds: number): void
  /** Differs whenever `outline` would. */
  readonly version: number
  /** Draws itself for the debug view, in the world. */
  outline(pen: Pen): void
}

export interface Pen {
  point(at: Readonly<Vector3>, kind: 'open' | 'closed'): void
  line(from: Readonly<Vector3>, to: Readonly<Vector3>, kind: 'open' | 'one-way' | 'closed' | 'link' | 'border'): void
  triangle(a: Readonly<Vector3>, b: Readonly<Vector3>, c: Readonly<Vector3>): void
}
