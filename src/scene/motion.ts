import type { Object3D, Quaternion, Vector3 } from 'three'

/** Numbers in a pose: position, quaternion, scale. */
export const POSE = 10
export const ROTATION = 3
export const SCALE = 7

export type Poses = number[] | Float32Array | Float64Array

export function readPose(object: Object3D, out: Poses, at: number): void {
  readChannels(object.position, object.quaternion, object.scale, out, at)
}

export function readChannels(p: Vector3, q: Quaternion, s: Vector3, out: Poses, at: number): void {
  out[at] = p.x
  out[at + 1] = p.y
  out[at + 2] = p.z
  out[at + 3] = q.x
  out[at + 4] = q.y
  out[at + 5] = q.z
  out[at + 6] = q.w
  out[at + 7] = s.x
  out[at + 8] = s.y
  out[at + 9] = s.z
}

/** Writes the matrix of a pose, column by column. */
export function composePose(poses: Poses, at: number, m: number[]): void {
  const x = poses[at + 3]
  const y = poses[at + 4]
  const z = poses[at + 5]
  const w = poses[at + 6]
  const sx = poses[at + 7]
  const sy = poses[at + 8]
  const sz = poses[at + 9]
  m[0] = (1 - 2 * (y * y + z * z)) * sx
  m[1] = 2 * (x * y + w * z) * sx
  m[2] = 2 * (x * z - w * y) * sx
  m[4] = 2 * (x * y - w * z) * sy
  m[5] = (1 - 2 * (x * x + z * z)) * sy
  m[6] = 2 * (y * z + w * x) * sy
  m[8] = 2 * (x * z + w * y) * sz
  m[9] = 2 * (y * z - w * x) * sz
  m[10] = (1 - 2 * (x * x + y * y)) * sz
  m[12] = poses[at]
  m[13] = poses[at + 1]
  m[14] = poses[at + 2]
}

/** Where the blend is, from 0 to 1. It is passed in an object because V8 would box a fraction passed alone. */
export interface Blend {
  readonly alpha: number
}

/** Moves the position or the scale at `to` in `later` back towards the one at `from` in `earlier`. */
export function blendVector(later: Poses, to: number, earlier: Poses, from: number, { alpha }: Blend): void {
  later[to] += (earlier[from] - later[to]) * (1 - alpha)
  later[to + 1] += (earlier[from + 1] - later[to + 1]) * (1 - alpha)
  later[to + 2] += (earlier[from + 2] - later[to + 2]) * (1 - alpha)
}

/** Above this cosine of half the angle, a straight line between two quaternions is within 1e-4 radians of the arc. */
const NEARLY_PARALLEL = 0.995

/** Turns the quaternion at `to` in `later` back towards the one at `from` in `earlier`. */
export function blendTurn(later: Poses, to: number, earlier: Poses, from: number, { alpha }: Blend): void {
  const x = later[to]
  const y = later[to + 1]
  const z = later[to + 2]
  const w = later[to + 3]
  const x0 = earlier[from]
  const y0 = earlier[from + 1]
  const z0 = earlier[from + 2]
  const w0 = earlier[from + 3]
  if (x === x0 && y === y0 && z === z0 && w === w0) return
  // three's slerpFlat would box its fraction on every call.
  const cos = x * x0 + y * y0 + z * z0 + w * w0
  const angle = Math.abs(cos) > NEARLY_PARALLEL ? 0 : Math.acos(Math.abs(cos))
  const late = angle === 0 ? alpha : Math.sin(alpha * angle)
  const early = (angle === 0 ? 1 - alpha : Math.sin((1 - alpha) * angle)) * (cos < 0 ? -1 : 1)
  const qx = x * late + x0 * early
  const qy = y * late + y0 * early
  const qz = z * late + z0 * early
  const qw = w * late + w0 * early
  const scale = 1 / Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw)
  later[to] = qx * scale
  later[to + 1] = qy * scale
  later[to + 2] = qz * scale
  later[to + 3] = qw * scale
}
