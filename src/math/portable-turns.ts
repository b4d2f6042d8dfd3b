import { Matrix4, type Euler, type EulerOrder, type Quaternion, type QuaternionLike } from 'three'
import { acos, asin, atan2, sin, sinAndCos } from './portable.js'

/** The axes in the order of their turns, and 1 if that is an even permutation of X, Y, Z. */
const ORDERS: Record<EulerOrder, readonly [number, number, number, number]> = {
  XYZ: [0, 1, 2, 1],
  YZX: [1, 2, 0, 1],
  ZXY: [2, 0, 1, 1],
  XZY: [0, 2, 1, -1],
  YXZ: [1, 0, 2, -1],
  ZYX: [2, 1, 0, -1],
}
/** Past this sine of the middle angle, the other two turn about one axis. It is three's threshold. */
const LOCKED = 0.9999999
/** Above this cosine of half the angle, the arc between two turns is as good as a line. */
const PARALLEL = 0.9995

const angles = new Float64Array(3)
const turn = new Float64Array(4)
const matrix = new Matrix4()

type Angles = Pick<Euler, 'x' | 'y' | 'z' | 'order'>

function findTurn({ x, y, z, order }: Angles): void {
  const axes = ORDERS[order] ?? ORDERS.XYZ
  angles[0] = x
  angles[1] = y
  angles[2] = z
  turn[0] = turn[1] = turn[2] = 0
  turn[3] = 1
  for (let i = 0; i < 3; i++) {
    const axis = axes[i]
    if (angles[axis] === 0) continue
    const both = sinAndCos(angles[axis] / 2)
    const sine = both[0]
    const cosine = both[1]
    const own = turn[axis]
    const next = turn[(axis + 1) % 3]
    const last = turn[(axis + 2) % 3]
    // Adding 0 turns -0, which JSON cannot keep, into 0.
    turn[axis] = own * cosine + turn[3] * sine + 0
    turn[(axis + 1) % 3] = next * cosine + last * sine + 0
    turn[(axis + 2) % 3] = last * cosine - next * sine + 0
    turn[3] = turn[3] * cosine - own * sine
  }
}

/** The Euler angles of a turn, with the same bits in every JavaScript engine. The next call overwrites them. */
export function anglesOf(quaternion: Quaternion, order: EulerOrder): Float64Array {
  const axes = ORDERS[order] ?? ORDERS.XYZ
  const i = axes[0]
  const j = axes[1]
  const k = axes[2]
  const sign = axes[3]
  const m = matrix.makeRotationFromQuaternion(quaternion).elements
  const sine = sign * m[4 * k + i]
  const locked = Math.abs(sine) >= LOCKED
  angles[j] = asin(Math.min(Math.max(sine, -1), 1))
  angles[i] = atan2(locked ? sign * m[4 * j + k] : -sign * m[4 * k + j], locked ? m[5 * j] : m[5 * k])
  angles[k] = locked ? 0 : atan2(-sign * m[4 * j + i], m[5 * i])
  return angles
}

/** As `target.setFromEuler(euler)`, with the same bits in every JavaScript engine. */
export function turnFromEuler(euler: Angles, target: Quaternion): Quaternion {
  findTurn(euler)
  return target.set(turn[0], turn[1], turn[2], turn[3])
}

/** As `from.slerp(to, share)`, with the same bits in every JavaScript engine. */
export function slerp(from: Quaternion, to: QuaternionLike, share: number): Quaternion {
  const dot = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w
  const angle = Math.abs(dot) < PARALLEL ? acos(Math.abs(dot)) : 0
  const early = angle === 0 ? 1 - share : sin((1 - share) * angle)
  const late = (angle === 0 ? share : sin(share * angle)) * (dot < 0 ? -1 : 1)
  const { x, y, z, w } = from
  return from
    .set(x * early + to.x * late, y * early + to.y * late, z * early + to.z * late, w * early + to.w * late)
    .normalize()
}
