import { Matrix4, Vector3, type Object3D } from 'three'
import { Leads } from '../../contracts/leads.js'
import type { Engine } from '../../kernel/engine.js'
import { isWithin } from '../../scene/object-or-ref.js'
import { trueMatrix } from '../../scene/true-matrix.js'

const matrix = new Matrix4()

/** The points that a world streams round, in its own space: the camera, the actor named `player`, and the leads. */
export class Vantages {
  private readonly camera = new Vector3()
  /** Only the first `count` are in use. */
  private readonly players: Vector3[] = []
  private count = 0

  /** `inverse` takes a point into the space of `world`. */
  constructor(
    private readonly world: Object3D,
    private readonly inverse: Matrix4,
  ) {}

  locate(engine: Engine): void {
    engine.camera.getWorldPosition(this.camera).applyMatrix4(this.inverse)
    this.count = 0
    this.add(engine.names.first('player'))
    const leads = engine.system(Leads).all
    for (let i = 0; i < leads.length; i++) {
      const object = leads[i].find()
      // A horse that waits in each level would keep them all, and bring in their neighbours.
      if (object && !(leads[i].idle?.() && isWithin(object, this.world))) this.add(object)
    }
  }

  /** How far a point is from the nearest of them all. */
  distanceTo(point: Vector3): number {
    return Math.min(point.distanceTo(this.camera), this.playerDistanceTo(point))
  }

  /** The same without the camera, unless that is all there is. */
  playerDistanceTo(point: Vector3): number {
    let least = this.count === 0 ? point.distanceTo(this.camera) : Infinity
    for (let i = 0; i < this.count; i++) {
      const distance = point.distanceTo(this.players[i])
      if (distance < least) least = distance
    }
    return least
  }

  private add(object: Object3D | undefined): void {
    if (!object) return
    const place = (this.players[this.count++] ??= new Vector3())
    place.setFromMatrixPosition(trueMatrix(object, matrix)).applyMatrix4(this.inverse)
  }
}
