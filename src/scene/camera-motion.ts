import { Quaternion, Vector3, type Camera } from 'three'
import type { Engine } from '../kernel/engine.js'
import { Priority } from '../kernel/task.js'
import { Motion } from './motion.js'

/**
 * Interpolates the camera. It is not our class, so it cannot blend in its matrix as a node does: it holds the blended
 * pose for the length of a frame, and gets its true one back afterwards.
 */
export class CameraMotion {
  /** Set by a controller that turns the camera every frame, when blending would only add lag. */
  rotationIsLive = false
  private camera: Camera
  private motion: Motion
  private readonly real = { position: new Vector3(), quaternion: new Quaternion() }
  private readonly shown = { position: new Vector3(), quaternion: new Quaternion() }

  constructor(private readonly engine: Engine) {
    this.camera = engine.camera
    this.motion = new Motion(this.camera)
    engine.loop.beforeTick.add(() => this.follow().beforeTick())
    engine.loop.afterTick.add(() => this.follow().afterTick())
    engine.tasks.add({ name: 'camera blend', priority: Priority.first, update: () => this.show() })
    engine.tasks.add({ name: 'camera restore', priority: Priority.last, postRender: () => this.restore() })
  }

  /** Cuts to where the camera is now. */
  snap(): void {
    this.follow().snap()
  }

  private follow(): Motion {
    if (this.camera !== this.engine.camera) {
      this.camera = this.engine.camera
      this.motion = new Motion(this.camera)
    }
    return this.motion
  }

  private show(): void {
    const motion = this.follow()
    const { position, quaternion } = this.camera
    this.real.position.copy(position)
    this.real.quaternion.copy(quaternion)
    motion.blend(this.engine.loop)
    motion.apply(!this.rotationIsLive)
    this.shown.position.copy(position)
    this.shown.quaternion.copy(quaternion)
  }

  /** A channel that someone wrote to during the frame keeps what they wrote. */
  private restore(): void {
    const { position, quaternion } = this.camera
    const { real, shown } = this
    if (position.equals(shown.position)) position.copy(real.position)
    if (quaternion.equals(shown.quaternion) && !quaternion.equals(real.quaternion)) quaternion.copy(real.quaternion)
  }
}
