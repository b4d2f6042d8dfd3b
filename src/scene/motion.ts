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

function same(a: Poses, from: number, b: Poses, to: number, count: number): boolean {
  for (let i = 0; i < count; i++) if (a[from + i] !== b[to + i]) return false
  return true
}

/** Where the blend is, from 0 to 1. It is passed in an object because V8 would box a fraction passed alone. */
export interface Blend {
  readonly alpha: number
}

/** Above this cosine of half the angle, a straight line between two quaternions is within 1e-4 radians of the arc. */
const NEARLY_PARALLEL = 0.995

/** Moves `pose` (at 0) back towards the one at `at` in `earlier`, over one of its three channels. */
export function blendChannel(pose: Poses, channel: number, earlier: Poses, at: number, { alpha }: Blend): void {
  const from = at + channel
  if (channel !== ROTATION) {
    for (let i = 0; i < 3; i++) pose[channel + i] += (earlier[from + i] - pose[channel + i]) * (1 - alpha)
    return
  }
  if (same(pose, channel, earlier, from, 4)) return
  // three's slerpFlat would box its fraction on every call.
  let cos = 0
  for (let i = 0; i < 4; i++) cos += pose[channel + i] * earlier[from + i]
  const angle = Math.abs(cos) > NEARLY_PARALLEL ? 0 : Math.acos(Math.abs(cos))
  const late = angle === 0 ? alpha : Math.sin(alpha * angle)
  const early = (angle === 0 ? 1 - alpha : Math.sin((1 - alpha) * angle)) * (cos < 0 ? -1 : 1)
  let length = 0
  for (let i = 0; i < 4; i++) {
    const value = pose[channel + i] * late + earlier[from + i] * early
    pose[channel + i] = value
    length += value * value
  }
  length = Math.sqrt(length)
  for (let i = 0; i < 4; i++) pose[channel + i] /= length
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
      if (same(scratch, 0, poses, AFTER, 3)) blendChannel(scratch, 0, poses, BEFORE, blend)
      if (same(scratch, ROTATION, poses, AFTER + ROTATION, 4)) blendChannel(scratch, ROTATION, poses, BEFORE, blend)
      if (same(scratch, SCALE, poses, AFTER + SCALE, 3)) blendChannel(scratch, SCALE, poses, BEFORE, blend)
    }
    if (same(scratch, 0, poses, SHOWN, POSE)) return false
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
    if (rotation && !this.holds(SHOWN, ROTATION, 4)) this.object.quaternion.fromArray(this.poses, SHOWN + ROTATION)
  }

  private holds(at: number, channel: number, count: number): boolean {
    readPose(this.object, scratch, 0)
    return same(scratch, channel, this.poses, at + channel, count)
  }
}
