import type { Quaternion, Vector3 } from 'three'
import { Shot, type View } from '../camera/shot.js'
import type { Blend } from '../scene/motion.js'
import { orient, type MouseLook } from './mouse-look.js'

/** The player's own view, for the blends to it and from it. At other times the player moves the camera itself. */
export class FirstPersonShot extends Shot {
  constructor(
    private readonly look: MouseLook,
    private readonly placeEyes: (target: Vector3) => void,
  ) {
    super()
  }

  override enter(): void {
    this.tick()
    this.look.expect(this.now.quaternion)
  }

  override tick(): void {
    this.placeEyes(this.now.position)
    orient(this.look.ticked, this.now.quaternion)
  }

  override turned(quaternion: Quaternion): void {
    if (!this.look.expects(quaternion)) this.look.face(quaternion)
    this.tick()
  }

  override draw(blend: Blend, target: View): View {
    orient(this.look.live, super.draw(blend, target).quaternion)
    return target
  }
}
