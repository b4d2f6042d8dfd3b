import { Vector3 } from 'three'
import type { Manner, Seat } from './crowd.js'
import type { Finder } from './finder.js'
import type { MeshWalker } from './mesh-walker.js'
import { across } from './route.js'

/** Seconds without progress after which it settles among those at its goal, pushes on, and slips through. */
const SETTLE_AFTER = 0.4
const PUSH_AFTER = 1
const SLIP_AFTER = 2.5
/** What counts as progress, in seconds of walking. */
const PROGRESS = 0.2

/** How one walker gets on among others: which side it keeps to, when it pushes, and when it settles for a queue. */
export class Jostle {
  /** The least of its way that has been left, in metres. */
  least = Infinity
  /** The way that it would go if it were alone. */
  private readonly bearing = new Vector3()
  private stalled = 0
  private slipping = 0

  constructor(private readonly walker: MeshWalker) {}

  rest(): void {
    this.stalled = this.slipping = 0
  }

  /** Whether it has stalled against one who stands on the end of its way, has settled on the way there, or vies for it. */
  meetsQueue(seat: Seat<MeshWalker>, finder: Finder): boolean {
    if (this.stalled <= SETTLE_AFTER) return false
    const { route, build, onMesh } = this.walker
    for (let i = 0; i < seat.neighbours; i++) {
      const other = seat.neighbour(i)
      if (!other || other.status === 'planning') continue
      const touching = build.radius + other.build.radius
      if (across(onMesh, other.onMesh) > touching * 1.3) continue
      const shares =
        other.status !== 'idle' && other.route.count > 0 && other.route.end.distanceTo(route.end) < touching
      // Those who reach one place together keep each other off its very point, so one beside it settles first.
      const holdsUp =
        other.status === 'moving'
          ? shares && this.walker.remaining < touching
          : shares || other.onMesh.distanceTo(route.end) < touching
      if (holdsUp && finder.sees(onMesh, other.onMesh)) return true
    }
    return false
  }

  /** All bear the same way from those who come at them, so that two crowds form lanes and not a wall. */
  keepRight(seat: Seat<MeshWalker>, heading: Vector3): void {
    const { onMesh, build } = this.walker
    let pressure = 0
    for (let i = 0; i < seat.neighbours; i++) {
      const other = seat.neighbour(i)
      if (other?.status !== 'moving') continue
      const ahead = (other.onMesh.x - onMesh.x) * heading.x + (other.onMesh.z - onMesh.z) * heading.z
      if (ahead > 0) pressure += Math.max(0, -other.jostle.bearing.dot(heading))
    }
    this.bearing.copy(heading)
    const turn = Math.min(1, pressure, this.walker.remaining / (build.radius * 10))
    heading.set(heading.x - heading.z * turn, 0, heading.z + heading.x * turn)
  }

  manner(seconds: number): Manner {
    const { remaining, build } = this.walker
    if (remaining <= this.least - build.speed * PROGRESS || build.speed === 0) {
      this.least = remaining
      this.stalled = 0
    } else this.stalled += seconds
    if (this.stalled > SLIP_AFTER) this.slipping = build.radius * 4
    else this.slipping -= build.speed * seconds
    if (this.slipping > 0) return 'slip'
    return this.stalled > PUSH_AFTER || remaining < build.radius * 2 ? 'push' : 'steer'
  }
}
