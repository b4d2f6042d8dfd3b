import { Vector3 } from 'three'
import { is, type Shaped } from '../formats/shape.js'
import type { Walker } from './ground.js'

/** A quarry nearer than this is reached already. In metres. */
const NEAR = 0.05

export const savedSally = is.object({ offset: is.numbers(3), aim: is.numbers(3), out: is.boolean })

const home = new Vector3()
const end = new Vector3()
const leg = new Vector3()

/** A chase that leaves a graph. It goes only where a straight line leads back to the place where it left. */
export class Sally {
  /** From its place on the graph to where it stands, along the world's axes. */
  readonly offset = new Vector3()
  /** Whether it is heading for `aim`. Otherwise its way leads back to the graph. */
  out = false
  private readonly aim = new Vector3()

  constructor(private readonly walker: Walker) {}

  get away(): boolean {
    return this.out || this.offset.lengthSq() > 0
  }

  /** Sets out for a place if the floor is open. Both arguments are in the world. */
  begin(onGraph: Readonly<Vector3>, place: Readonly<Vector3>): boolean {
    const { walker, offset } = this
    home.copy(onGraph)
    end.copy(place).y = home.y
    if (!walker.isOpen || Math.abs(place.y - home.y) >= walker.build.height) return false
    if (home.distanceTo(end) < NEAR || !walker.isOpen(home, end)) return false
    if (offset.lengthSq() > 0 && !walker.isOpen(leg.addVectors(home, offset), end)) return false
    this.aim.subVectors(end, home)
    return (this.out = true)
  }

  /** Returns whether it has come to the place that it set out for. */
  step(seconds: number, velocity: Vector3): boolean {
    const { offset, out } = this
    if (out) end.copy(this.aim)
    else end.set(0, 0, 0)
    const distance = leg.subVectors(end, offset).length()
    const reach = this.walker.build.speed * seconds
    velocity.copy(leg).setLength(Math.min(distance, reach) / seconds)
    if (distance > reach) offset.lerp(end, reach / distance)
    else offset.copy(end)
    return out && distance <= reach
  }

  save(): Shaped<typeof savedSally> | undefined {
    return this.away ? { offset: this.offset.toArray(), aim: this.aim.toArray(), out: this.out } : undefined
  }

  /** With no state, it is on the graph. */
  restore(saved?: Shaped<typeof savedSally>): void {
    this.out = saved?.out ?? false
    if (!saved) return void this.offset.set(0, 0, 0)
    this.offset.fromArray(saved.offset)
    this.aim.fromArray(saved.aim)
  }
}
