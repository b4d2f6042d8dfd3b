import { Euler, MathUtils, Matrix4, Quaternion, Vector3, type EulerOrder } from 'three'
import type { FbxObject, Triple } from '../../formats/fbx/object.js'
import type { Take } from '../../formats/fbx/take.js'
import type { Space } from './space.js'

export interface Pose {
  readonly position: Vector3
  readonly quaternion: Quaternion
  readonly scale: Vector3
}

export const PROPERTIES = { position: 'Lcl Translation', quaternion: 'Lcl Rotation', scale: 'Lcl Scaling' } as const

/** FBX names an order by the axis that turns first, and three by the one that turns last. */
const ORDERS: EulerOrder[] = ['ZYX', 'YZX', 'XZY', 'ZXY', 'YXZ', 'XYZ']
// Values of `InheritType`. The third, 0, applies the parent's scale along the child's own axes.
const AS_MATRICES_DO = 1
const WITHOUT_PARENT_SCALE = 2
/** Scales that differ by a smaller share count as equal. */
const EVEN = 1e-4

function turnOf([x, y, z]: Triple, order = ORDERS[0]): Quaternion {
  const { DEG2RAD } = MathUtils
  return new Quaternion().setFromEuler(new Euler(x * DEG2RAD, y * DEG2RAD, z * DEG2RAD, order))
}

const isEven = ({ x, y, z }: Vector3): boolean => Math.abs(x - y) + Math.abs(x - z) <= EVEN * Math.abs(x)
const inverse = (value: number): number => (Math.abs(value) > 1e-9 ? 1 / value : 1)
const invert = (scale: Vector3): Vector3 => scale.set(inverse(scale.x), inverse(scale.y), inverse(scale.z))

/** Where a node is in its parent, at rest or in a take: FBX's pivots, offsets and ways to inherit scale as one pose. */
export class Placement {
  /** Whether its scale is ever different along its axes. */
  readonly stretches: boolean
  /** The parent whose scale it undoes, if it does not inherit as matrices do. */
  readonly undoes: Placement | undefined
  /** The ancestor whose scale it applies along its own axes instead. */
  private readonly scaledBy: Placement | undefined
  private readonly rest: Record<keyof Pose, Triple>
  private readonly order: EulerOrder
  private readonly before: Quaternion
  private readonly after: Quaternion
  private readonly scalePivot: Vector3
  private readonly turnedOffset: Vector3
  private readonly offset: Vector3

  /** `unit` is the metres in a unit of what the node holds. */
  constructor(
    readonly model: FbxObject,
    private readonly parent: Placement | undefined,
    readonly unit: number,
    private readonly space: Space,
    takes: Take[],
  ) {
    const vector = (name: string): Vector3 => new Vector3(...model.triple(name))
    const { position, quaternion, scale } = PROPERTIES
    this.rest = {
      position: model.triple(position),
      quaternion: model.triple(quaternion),
      scale: model.triple(scale, 1),
    }
    this.order = ORDERS[model.number('RotationOrder', 0)] ?? ORDERS[0]
    this.before = turnOf(model.triple('PreRotation'))
    this.after = turnOf(model.triple('PostRotation')).invert()
    this.scalePivot = vector('ScalingPivot')
    this.turnedOffset = vector('ScalingOffset').add(this.scalePivot).sub(vector('RotationPivot'))
    this.offset = vector('RotationOffset').add(vector('RotationPivot'))

    const inherits = model.number('InheritType', 0)
    this.undoes = inherits === AS_MATRICES_DO ? undefined : parent
    this.scaledBy = inherits === WITHOUT_PARENT_SCALE ? parent?.scaledBy : this.undoes
    const evenAt = (take?: Take, time = 0): boolean => isEven(new Vector3(...this.read('scale', take, time)))
    const evenIn = (take: Take): boolean =>
      evenAt(take) && take.curves(model, scale).every(({ times }) => times.every((time) => evenAt(take, time)))
    this.stretches = this.scaledBy?.stretches || !evenAt() || !takes.every(evenIn)
  }

  /** From the file's coordinates of the node's mesh to ours. */
  geometryMatrix(): Matrix4 {
    const { model } = this
    const position = new Vector3(...model.triple('GeometricTranslation'))
    const scale = new Vector3(...model.triple('GeometricScaling', 1))
    const own = new Matrix4().compose(position, turnOf(model.triple('GeometricRotation')), scale)
    return this.space.matrix(this.unit).multiply(own)
  }

  /** The nodes whose scales make up the one that this node passes on. */
  scaleSources(): FbxObject[] {
    return [this.model, ...(this.scaledBy?.scaleSources() ?? [])]
  }

  /** The scale that cancels this node's, for children that do not inherit it. */
  counterScale(take?: Take, time = 0): Vector3 {
    return this.space.scale(invert(this.wholeScale(take, time)))
  }

  /** Below a parent that stretches, a node that undoes its scale is placed in the parent's `counterScale`. */
  pose(take?: Take, time = 0): Pose {
    const { space, undoes } = this
    const quaternion = turnOf(this.read('quaternion', take, time), this.order)
      .premultiply(this.before)
      .multiply(this.after)
    const scale = new Vector3(...this.read('scale', take, time))
    const position = scale
      .clone()
      .multiply(this.scalePivot)
      .negate()
      .add(this.turnedOffset)
      .applyQuaternion(quaternion)
      .add(this.offset)
      .add(new Vector3(...this.read('position', take, time)))
    // An even scale that is undone and then applied again cancels, which spares walking up the whole skeleton.
    if (undoes && (undoes.stretches || undoes !== this.scaledBy)) {
      const undone = undoes.wholeScale(take, time)
      if (this.scaledBy) scale.multiply(this.scaledBy.wholeScale(take, time))
      if (undoes.stretches) position.multiply(undone)
      else scale.multiply(invert(undone))
    }
    const parentUnit = this.parent?.unit ?? space.unit
    return {
      position: space.point(position).multiplyScalar(parentUnit),
      quaternion: space.rotation(quaternion),
      scale: space.scale(scale).multiplyScalar(parentUnit / this.unit),
    }
  }

  private wholeScale(take: Take | undefined, time: number): Vector3 {
    const scale = new Vector3(...this.read('scale', take, time))
    return this.scaledBy ? scale.multiply(this.scaledBy.wholeScale(take, time)) : scale
  }

  private read(key: keyof Pose, take: Take | undefined, time: number): Triple {
    const rest = this.rest[key]
    if (!take?.sets(this.model, PROPERTIES[key])) return rest
    const value = (axis: number): number => take.value(this.model, PROPERTIES[key], axis, time, rest[axis])
    return [value(0), value(1), value(2)]
  }
}
