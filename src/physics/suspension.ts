import type { Vector3Like } from 'three'
import type { RawBody } from './rapier.js'
import type { Space } from './space.js'

/** How far down something to land on is looked for, in metres. */
const DEPTH = 1e4

/** While a floor is loading, stops the bodies that have nothing under them, since it may be theirs. */
export class Suspension {
  private readonly stopped = new Set<RawBody>()

  constructor(private readonly space: Space) {}

  update(floorIsLoading: boolean, bodies: ReadonlyMap<RawBody, unknown>): void {
    const { stopped, space } = this
    if (!floorIsLoading) {
      if (stopped.size === 0) return
      for (const raw of stopped) space.alive(raw)?.setEnabled(true)
      return stopped.clear()
    }
    for (const raw of bodies.keys()) {
      if (stopped.has(raw) || raw.isSleeping() || !this.isOverNothing(raw.translation(), raw)) continue
      raw.setEnabled(false)
      stopped.add(raw)
    }
  }

  isOverNothing({ x, y, z }: Vector3Like, self?: RawBody): boolean {
    const { rapier, world } = this.space
    const ray = new rapier.Ray({ x, y: y + 0.1, z }, { x: 0, y: -1, z: 0 })
    const flags = rapier.QueryFilterFlags.EXCLUDE_SENSORS | rapier.QueryFilterFlags.EXCLUDE_DYNAMIC
    return !world.castRay(ray, DEPTH, true, flags, undefined, undefined, self)
  }
}
