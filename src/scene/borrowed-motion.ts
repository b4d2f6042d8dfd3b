import { Quaternion, Vector3, type Object3D } from 'three'
import { readVector } from '../math/write-vector.js'
import { ROTATION, type Blend } from './motion.js'
import { Motions } from './motions.js'

/**
 * Interpolates an object that is not our class, and so cannot blend in its matrix as a node does.
 * It holds the blended pose for the length of a frame, and gets its true one back afterwards.
 */
export class BorrowedMotion extends Motions {
  private readonly real = { position: new Vector3(), quaternion: new Quaternion() }
  private readonly shown = { position: new Vector3(), quaternion: new Quaternion() }

  constructor(readonly borrowed: Object3D) {
    super()
    this.add(borrowed)
  }

  show(blend: Blend, rotation: boolean): void {
    const { position, quaternion } = this.borrowed
    this.real.position.copy(position)
    this.real.quaternion.copy(quaternion)
    this.blend(blend)
    const { blended, shown } = this
    readVector(blended, position)
    shown.position.copy(position)
    if (rotation) shown.quaternion.fromArray(blended, ROTATION)
    else shown.quaternion.copy(quaternion)
    if (!quaternion.equals(shown.quaternion)) quaternion.copy(shown.quaternion)
  }

  /** A coordinate, or a rotation, that someone wrote to during the frame keeps what they wrote. */
  restore(): void {
    const { position, quaternion } = this.borrowed
    const { real, shown } = this
    if (position.x === shown.position.x) position.x = real.position.x
    if (position.y === shown.position.y) position.y = real.position.y
    if (position.z === shown.position.z) position.z = real.position.z
    if (quaternion.equals(shown.quaternion) && !quaternion.equals(real.quaternion)) quaternion.copy(real.quaternion)
  }
}
