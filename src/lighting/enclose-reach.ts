import type { Sphere } from 'three'
import { ALL_ROUND, type Reach } from './reach.js'

/** Sets `ball` to a small sphere round all of a reach. */
export function encloseReach({ position, direction, radius, angle }: Reach, ball: Sphere): void {
  ball.center.copy(position)
  ball.radius = radius
  if (angle === ALL_ROUND || radius === Infinity) return
  const narrow = angle < Math.PI / 4
  const along = narrow ? radius / (2 * Math.cos(angle)) : radius * Math.cos(angle)
  ball.center.x += direction.x * along
  ball.center.y += direction.y * along
  ball.center.z += direction.z * along
  ball.radius = narrow ? along : radius * Math.sin(angle)
}
