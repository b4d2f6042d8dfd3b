import { Vector3 } from 'three'
import type { Engine } from '../kernel/engine.js'
import { Priority } from '../kernel/task.js'
import { BorrowedMotion } from './borrowed-motion.js'

/** Interpolates whichever camera is drawing the game. */
export class CameraMotion {
  /** Set by a controller that turns the camera every frame, when blending would only add lag. */
  rotationIsLive = false
  /** Where the camera was before the latest tick. */
  readonly cameFrom = new Vector3()
  private motion: BorrowedMotion

  constructor(private readonly engine: Engine) {
    const { loop, tasks } = engine
    this.motion = new BorrowedMotion(engine.camera)
    loop.beforeTick.add(() => {
      this.cameFrom.copy(engine.camera.position)
      this.follow().beforeTick()
    })
    loop.afterTick.add(() => this.follow().afterTick())
    tasks.add({
      name: 'camera blend',
      priority: Priority.first,
      update: () => this.follow().show(loop, !this.rotationIsLive),
    })
    tasks.add({ name: 'camera restore', priority: Priority.last, postRender: () => this.motion.restore() })
  }

  /** Cuts to where the camera is now. */
  snap(): void {
    this.cameFrom.copy(this.engine.camera.position)
    this.follow().snap(0)
  }

  private follow(): BorrowedMotion {
    const { camera } = this.engine
    if (this.motion.borrowed !== camera) this.motion = new BorrowedMotion(camera)
    return this.motion
  }
}
