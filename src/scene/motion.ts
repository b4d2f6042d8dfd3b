import type { Object3D } from 'three'

/** Numbers in a pose: position, quaternion, scale. */
export const POSE = 10
export const ROTATION = 3
export const SCALE = 7

export type Poses = number[] | Float32Array | Float64Array

export function readPose({ position: p, quaternion: q, scale: s }: Object3D, out: Poses, at: number): void {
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

/** Whether `pose` (at 0) and the one at `at` in `others` agree in one of their three channels. */
function agree(pose: Poses, channel: number, others: Poses, at: number): boolean {
  const from = at + channel
  return (
    pose[channel] === others[from] &&
    pose[channel + 1] === others[from + 1] &&
    pose[channel + 2] === others[from + 2] &&
    (channel !== ROTATION || pose[channel + 3] === others[from + 3])
  )
}

/** Where the blend is, from 0 to 1. It is passed in an object because V8 would box a fraction passed alone. */
export interface Blend {
  readonly alpha: number
}

/** Above this cosine of half the angle, a straight line between two quaternions is within 1e-4 radians of the arc. */
const NEARLY_PARALLEL = 0.995

/** Moves `pose` (at 0) back towards the one at `at` in `earlier`, over one of its three channels. */
export function blendChannel(pose: Poses, channel: number, earlier: Poses, at: number, { alpha }: Blend): void {
  if (agree(pose, channel, earlier, at)) return
  const from = at + channel
  const x = pose[channel]
  const y = pose[channel + 1]
  const z = pose[channel + 2]
  if (channel !== ROTATION) {
    pose[channel] = x + (earlier[from] - x) * (1 - alpha)
    pose[channel + 1] = y + (earlier[from + 1] - y) * (1 - alpha)
    pose[channel + 2] = z + (earlier[from + 2] - z) * (1 - alpha)
    return
  }
  // three's slerpFlat would box its fraction on every call.
  const w = pose[channel + 3]
  const cos = x * earlier[from] + y * earlier[from + 1] + z * earlier[from + 2] + w * earlier[from + 3]
  const angle = Math.abs(cos) > NEARLY_PARALLEL ? 0 : Math.acos(Math.abs(cos))
  const late = angle === 0 ? alpha : Math.sin(alpha * angle)
  const early = (angle === 0 ? 1 - alpha : Math.sin((1 - alpha) * angle)) * (cos < 0 ? -1 : 1)
  const qx = x * late + earlier[from] * early
  const qy = y * late + earlier[from + 1] * early
  const qz = z * late + earlier[from + 2] * early
  const qw = w * late + earlier[from + 3] * early
  const length = Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw)
  pose[channel] = qx / length
  pose[channel + 1] = qy / length
  pose[channel + 2] = qz / length
  pose[channel + 3] = qw / length
}

const BEFORE = 0
const AFTER = POSE
const SHOWN = 2 * POSE
const scratch: number[] = Array.from({ length: POSE }, () => NaN)

/**
 * An object's pose before and after the latest tick, from which the pose to draw is blended.
 * What was changed outside a tick (by `useFrame`, a prop or the mouse) is drawn as it is.
 */
export class Motion {
  /** A plain array of doubles sits beside its owner in memory; a typed array would not. */
  private readonly poses: number[] = Array.from({ length: 3 * POSE }, () => NaN)

  /** It was made during the latest tick, and so has come from nowhere. */
  private newborn = true

  constructor(readonly object: Object3D) {
    this.snap()
  }

  beforeTick(): void {
    this.newborn = false
    readPose(this.object, this.poses, BEFORE)
  }

  afterTick(): void {
    if (this.newborn) readPose(this.object, this.poses, BEFORE)
    readPose(this.object, this.poses, AFTER)
  }

  /** Forgets where the object came from, so that it is not drawn on the way. */
  snap(): void {
    readPose(this.object, this.poses, BEFORE)
    readPose(this.object, this.poses, AFTER)
  }

  /** Works out the pose to draw, and says whether it differs from the last one. */
  blend(blend: Blend): boolean {
    const { poses } = this
    readPose(this.object, scratch, 0)
    if (blend.alpha < 1) {
      if (agree(scratch, 0, poses, AFTER)) blendChannel(scratch, 0, poses, BEFORE, blend)
      if (agree(scratch, ROTATION, poses, AFTER)) blendChannel(scratch, ROTATION, poses, BEFORE, blend)
      if (agree(scratch, SCALE, poses, AFTER)) blendChannel(scratch, SCALE, poses, BEFORE, blend)
    }
    if (
      agree(scratch, 0, poses, SHOWN) &&
      agree(scratch, ROTATION, poses, SHOWN) &&
      agree(scratch, SCALE, poses, SHOWN)
    )
      return false
    for (let i = 0; i < POSE; i++) poses[SHOWN + i] = scratch[i]
    return true
  }

  /** Writes the blended pose to the object's `matrix`. */
  compose(): void {
    composePose(this.poses, SHOWN, this.object.matrix.elements)
  }

  /** Writes the blended pose to the object's `position`, and to its `quaternion` if asked. */
  apply(rotation: boolean): void {
    this.object.position.fromArray(this.poses, SHOWN)
    if (!rotation) return
    readPose(this.object, scratch, 0)
    if (!agree(scratch, ROTATION, this.poses, SHOWN)) this.object.quaternion.fromArray(this.poses, SHOWN + ROTATION)
  }
}
