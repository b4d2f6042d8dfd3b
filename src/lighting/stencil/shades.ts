import type { Box3, Frustum } from 'three'
import { reachesBox } from '../reaches-box.js'
import type { Source } from '../source.js'

/** Whether something in a box could throw a light's shadow into view. */
export function shades(box: Box3, light: Source, { planes }: Frustum): boolean {
  const { min, max } = box
  for (let i = 0; i < planes.length; i++) {
    const { normal, constant } = planes[i]
    const deepest =
      normal.x * (normal.x > 0 ? max.x : min.x) +
      normal.y * (normal.y > 0 ? max.y : min.y) +
      normal.z * (normal.z > 0 ? max.z : min.z)
    // It is outside this plane, and the light's rays lead further out.
    if (deepest + constant < 0 && normal.dot(light.position) >= deepest) return false
  }
  return reachesBox(light, box)
}

/** No other light may stand this many metres from the origin. */
const SUN_PAST = 2e9

export const isSun = ({ position }: Source): boolean => position.lengthSq() > SUN_PAST ** 2
