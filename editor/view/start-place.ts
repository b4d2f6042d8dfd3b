import { Vector3 } from 'three'
import type { Engine } from '../../src/kernel/engine.js'
import { Picker } from '../../src/picking/picker.js'
import type { Lens } from './lens.js'
import type { Triple } from './pose.js'

export interface StartPlace {
  readonly position: Triple
  readonly yaw: number
}

const SAMPLES = 32
const DOWN = new Vector3(0, -1, 0)
/** In metres: floors that differ by less are one floor, and how far in from its edge the player starts. */
const STEP = 0.3
const INSET = 1

/**
 * Where a player stands who starts from the view. The camera often hangs outside the level or over a wall, so this is the
 * first place on the lowest floor that lies under the line from the camera to what it looks at.
 */
export function startPlace(engine: Engine, lens: Lens): StartPlace {
  const eye = lens.camera.position
  const goal = lens.surface(lens.middle).point
  const picker = engine.system(Picker)
  const floors: Vector3[] = []
  picker.together(() => {
    for (let i = 0; i < SAMPLES; i++) {
      const hit = picker.cast(eye.clone().lerp(goal, i / SAMPLES), DOWN)
      if (hit && hit.normal.y > 0.7) floors.push(hit.point)
    }
  })
  const underfoot = floors[0] && eye.distanceTo(floors[0]) < 3 ? floors[0] : undefined
  const lowest = Math.min(...floors.map(({ y }) => y))
  const floor = floors.filter(({ y }) => y < lowest + STEP)
  const feet = underfoot ?? floor.find((point) => point.distanceTo(floor[0]) >= INSET) ?? floor.at(-1) ?? goal
  const right = new Vector3(1, 0, 0).applyQuaternion(lens.camera.quaternion)
  return { position: [feet.x, feet.y + 0.02, feet.z], yaw: Math.atan2(-right.z, right.x) }
}
