import { Matrix3, Vector3, type Matrix4, type Object3D } from 'three'
import { atan2At, exp, sin } from '../math/portable.js'

/** A turn eases out, by this share of what is left each second. */
const EASE = 12
/** Nearer than this, it faces the way exactly. In radians. */
const ALIGNED = 1e-3
/** How far a look round goes to each side, in radians. */
const SWEEP = 1.9
const TURN = 2 * Math.PI

const linear = new Matrix3()
const local = new Vector3()
/** Each is a sine and a cosine, and then the angle. V8 would box them as arguments. */
const angles = new Float64Array(4)
const HEADING = 0
const WANTED = 2

/** Finds the angle of an object's +Z about its parent's Y. `rotation.y` is not that after a `lookAt`. */
function findHeading({ quaternion: { x, y, z, w } }: Object3D): void {
  angles[HEADING] = 2 * (x * z + w * y)
  angles[HEADING + 1] = 1 - 2 * (x * x + y * y)
  atan2At(angles, HEADING)
}

/** Turns an object's +Z towards a direction in the world, for one step. */
export function turnTowards(
  object: Object3D & { turnSpeed: number },
  direction: Readonly<Vector3>,
  intoParent: Matrix4,
  step: number,
): void {
  local.copy(direction).applyMatrix3(linear.setFromMatrix4(intoParent))
  if (object.turnSpeed === 0 || local.x * local.x + local.z * local.z < 1e-6) return
  findHeading(object)
  angles[WANTED] = local.x
  angles[WANTED + 1] = local.z
  atan2At(angles, WANTED)
  const heading = angles[HEADING]
  let left = angles[WANTED] - heading
  left -= TURN * Math.round(left / TURN)
  if (Math.abs(left) < 1e-9) return
  const eased = Math.abs(left) < ALIGNED ? left : left * (1 - exp(-EASE * step))
  const most = object.turnSpeed * step
  object.rotation.set(0, heading + Math.min(Math.max(eased, -most), most), 0)
}

/** Turns it to one side, to the other and back, as `from` and `to` pass between 0 and 1. */
export function lookRound(object: Object3D, from: number, to: number): void {
  const turn = SWEEP * (sin(TURN * to) - sin(TURN * from))
  findHeading(object)
  object.rotation.set(0, angles[HEADING] + turn, 0)
}
