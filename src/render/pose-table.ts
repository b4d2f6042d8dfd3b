import { Euler, Matrix4, Quaternion, Vector3, type ColorRepresentation } from 'three'
import { readPoint, type Point } from '../math/point.js'
import { turnFromEuler } from '../math/portable-turns.js'
import { blendTurn, blendVector, composePose, POSE, ROTATION, SCALE, type Blend } from '../scene/motion.js'
import { readRotation, readScale, transformFault, type Transform } from '../scene/placement.js'

/** One copy in `<Actors>`: a transform, a Matrix4, or just a position. */
export type CopyTransform = (Transform & { quaternion?: Quaternion; color?: ColorRepresentation }) | Matrix4 | Point

const REST = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1]
const position = new Vector3()
const quaternion = new Quaternion()
const scale = new Vector3()
const euler = new Euler()
const pose = new Float64Array(POSE)

const isMatrix = (value: CopyTransform): value is Matrix4 => 'isMatrix4' in value
const isBarePoint = (value: CopyTransform): value is Point => Array.isArray(value) || 'x' in value

/** Why a copy's transform cannot be used, as the end of a sentence, if it cannot. */
export function copyFault(copy: CopyTransform): string | undefined {
  if (typeof copy !== 'object' || copy === null) return `${String(copy)}. Give { position, rotation, scale }.`
  return isMatrix(copy) ? undefined : transformFault(isBarePoint(copy) ? { position: copy } : copy)
}

export function colorOf(copy: CopyTransform): ColorRepresentation | undefined {
  return (copy as { color?: ColorRepresentation } | null)?.color
}

/** The poses of many copies, now and before the latest tick. */
export class PoseTable {
  readonly now: Float64Array
  /** The poses that the props gave. */
  private given: Float32Array | undefined
  private earlier: Float64Array | undefined

  constructor(readonly count: number) {
    this.now = new Float64Array(count * POSE)
    for (let i = 0; i < count; i++) this.now.set(REST, i * POSE)
  }

  /** Sets what the transform gives. The rest is kept, or with `whole` is reset. */
  set(index: number, copy: CopyTransform, whole: boolean): void {
    const { now } = this
    const at = index * POSE
    if (whole) now.set(REST, at)
    if (isMatrix(copy)) {
      copy.decompose(position, quaternion, scale)
      position.toArray(now, at)
      quaternion.toArray(now, at + ROTATION)
      scale.toArray(now, at + SCALE)
    } else if (isBarePoint(copy)) {
      readPoint(copy, position).toArray(now, at)
    } else {
      if (copy.position) readPoint(copy.position, position).toArray(now, at)
      if (copy.rotation) turnFromEuler(readRotation(copy.rotation, euler), quaternion).toArray(now, at + ROTATION)
      if (copy.quaternion) copy.quaternion.toArray(now, at + ROTATION)
      if (copy.scale !== undefined) readScale(copy.scale, scale).toArray(now, at + SCALE)
    }
  }

  /**
   * Call it once the props' poses are set. A copy whose transform is what it was keeps the pose that it has moved to
   * since, so that a render does not undo a tick. `changed` hears of the rest, and of those that are gone.
   */
  inherit(old: PoseTable, changed: (index: number) => void): void {
    const given = (this.given = Float32Array.from(this.now))
    for (let index = 0; index < Math.max(this.count, old.count); index++) {
      const at = index * POSE
      let same = index < this.count && index < old.count
      for (let i = at; same && i < at + POSE; i++) same = given[i] === old.given?.[i]
      if (same) for (let i = at; i < at + POSE; i++) this.now[i] = old.now[i]
      else changed(index)
    }
  }

  /** Notes a copy's pose as the one that it is drawn coming from. */
  remember(index: number): void {
    this.earlier ??= new Float64Array(this.now.length)
    for (let at = index * POSE; at < (index + 1) * POSE; at++) this.earlier[at] = this.now[at]
  }

  /** Writes a copy's matrix: as it is, or blended from the pose that was remembered. */
  compose(index: number, target: Matrix4, blend?: Blend): Matrix4 {
    const at = index * POSE
    for (let i = 0; i < POSE; i++) pose[i] = this.now[at + i]
    if (blend && blend.alpha < 1 && this.earlier) {
      blendVector(pose, 0, this.earlier, at, blend)
      blendTurn(pose, ROTATION, this.earlier, at + ROTATION, blend)
      blendVector(pose, SCALE, this.earlier, at + SCALE, blend)
    }
    composePose(pose, 0, target.elements)
    return target
  }
}
