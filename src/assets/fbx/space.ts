import { Matrix4, type Quaternion, Vector3 } from 'three'
import type { FbxObject } from '../../formats/fbx/object.js'

/** Turns a file's axes and unit into ours. Every node's own frame is turned, so no correction is left on a root. */
export class Space {
  /** Metres in a unit of the file. */
  readonly unit: number
  /** The file's axis that becomes each of x, y and z, and its sign. */
  private readonly axes: number[]
  private readonly signs: number[]
  private readonly turn = new Matrix4()
  private readonly handedness: number

  constructor(settings: FbxObject) {
    const centimetres = settings.number('UnitScaleFactor', 1)
    this.unit = (centimetres > 1e-9 ? centimetres : 1) / 100
    const names = ['CoordAxis', 'UpAxis', 'FrontAxis']
    this.axes = names.map((name, axis) => settings.number(name, axis))
    this.signs = names.map((name) => (settings.number(`${name}Sign`, 1) < 0 ? -1 : 1))
    if (![0, 1, 2].every((axis) => this.axes.includes(axis))) {
      // Some writers state only the up axis.
      const zUp = this.axes[1] === 2
      this.axes = zUp ? [0, 2, 1] : [0, 1, 2]
      this.signs = [1, 1, zUp ? -1 : 1]
    }
    this.turn.makeBasis(
      this.point(new Vector3(1, 0, 0)),
      this.point(new Vector3(0, 1, 0)),
      this.point(new Vector3(0, 0, 1)),
    )
    this.handedness = this.turn.determinant()
  }

  /** From the file's coordinates to ours, where a unit is `unit` metres. */
  matrix(unit: number): Matrix4 {
    return new Matrix4().makeScale(unit, unit, unit).multiply(this.turn)
  }

  point(point: Vector3): Vector3 {
    const [x, y, z] = this.signs
    this.scale(point)
    return point.set(point.x * x, point.y * y, point.z * z)
  }

  scale(scale: Vector3): Vector3 {
    const [x, y, z] = this.axes
    return scale.set(scale.getComponent(x), scale.getComponent(y), scale.getComponent(z))
  }

  rotation(rotation: Quaternion): Quaternion {
    const { x, y, z } = this.point(new Vector3().copy(rotation)).multiplyScalar(this.handedness)
    return rotation.set(x, y, z, rotation.w)
  }
}
