import { Vector3 } from 'three'

/** The crossing of a link, in a straight line or an arc. */
export class Leap {
  active = false
  private readonly from = new Vector3()
  private readonly to = new Vector3()
  private arc = 0
  private share = 0

  begin(from: Readonly<Vector3>, to: Readonly<Vector3>, arc: number): void {
    this.from.copy(from)
    this.to.copy(to)
    this.arc = arc
    this.share = 0
    this.active = true
  }

  advance(metres: number, position: Vector3): void {
    const length = this.from.distanceTo(this.to)
    const share = (this.share = length > 0 ? Math.min(1, this.share + metres / length) : 1)
    position.lerpVectors(this.from, this.to, share).y += 4 * this.arc * share * (1 - share)
    this.active = share < 1
  }
}
