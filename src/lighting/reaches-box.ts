import { Vector3, type Box3 } from 'three'
import { ALL_ROUND, type Reach } from './reach.js'

/** The gap below which a cone counts as touching a box, in metres. */
const TOUCH = 1e-5
const MAX_PROJECTIONS = 1000

const inBox = new Vector3()
const inCone = new Vector3()
const gap = new Vector3()
const side = new Vector3()

function nearestInCone({ position, direction, angle, radius }: Reach, point: Vector3, out: Vector3): void {
  const along = out.subVectors(point, position).dot(direction)
  const across = side.copy(out).addScaledVector(direction, -along).length()
  const cos = Math.cos(angle)
  const sin = Math.sin(angle)
  if (across * cos > along * sin) {
    const slant = Math.max(0, along * cos + across * sin)
    out.copy(side.setLength(slant * sin)).addScaledVector(direction, slant * cos)
  }
  if (out.length() > radius) out.setLength(radius)
  out.add(position)
}

/** Whether any point of the box is within a light's reach. Touching counts. */
export function reachesBox(reach: Reach, box: Box3): boolean {
  if (box.isEmpty() || box.distanceToPoint(reach.position) > reach.radius) return false
  if (reach.angle === ALL_ROUND) return true

  // Both shapes are convex, so projecting back and forth either meets or finds a plane between them.
  box.getCenter(inBox)
  for (let i = 0; i < MAX_PROJECTIONS; i++) {
    nearestInCone(reach, inBox, inCone)
    if (gap.subVectors(inBox, inCone).length() < TOUCH) return true
    inBox.set(gap.x > 0 ? box.min.x : box.max.x, gap.y > 0 ? box.min.y : box.max.y, gap.z > 0 ? box.min.z : box.max.z)
    if (inBox.sub(inCone).dot(gap.normalize()) > TOUCH) return false
    box.clampPoint(inCone, inBox)
  }
  return true
}
