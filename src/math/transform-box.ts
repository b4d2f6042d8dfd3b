import type { Box3, Matrix4 } from 'three'

/** The box round a transformed box. It is three's `applyMatrix4` without the eight corners, whose numbers V8 boxes. `target` may be the box. */
export function transformBox({ min, max }: Box3, { elements: m }: Matrix4, target: Box3): Box3 {
  const x = (min.x + max.x) / 2
  const y = (min.y + max.y) / 2
  const z = (min.z + max.z) / 2
  const width = max.x - x
  const height = max.y - y
  const depth = max.z - z
  const reachX = Math.abs(m[0]) * width + Math.abs(m[4]) * height + Math.abs(m[8]) * depth
  const reachY = Math.abs(m[1]) * width + Math.abs(m[5]) * height + Math.abs(m[9]) * depth
  const reachZ = Math.abs(m[2]) * width + Math.abs(m[6]) * height + Math.abs(m[10]) * depth
  target.min.x = m[0] * x + m[4] * y + m[8] * z + m[12] - reachX
  target.min.y = m[1] * x + m[5] * y + m[9] * z + m[13] - reachY
  target.min.z = m[2] * x + m[6] * y + m[10] * z + m[14] - reachZ
  target.max.x = target.min.x + 2 * reachX
  target.max.y = target.min.y + 2 * reachY
  target.max.z = target.min.z + 2 * reachZ
  return target
}
