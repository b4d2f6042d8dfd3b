import { Euler, MathUtils, Quaternion, Vector3 } from 'three'
import { Input } from '../input/input.js'
import type { Engine } from '../kernel/engine.js'

/** Just short of straight up, where yaw has no meaning. In radians. */
const PITCH_LIMIT = Math.PI / 2 - 0.01

const euler = new Euler(0, 0, 0, 'YXZ')
const forward = new Vector3()

export interface Angles {
  yaw: number
  pitch: number
}

/** Where the player looks. The picture follows the mouse every frame; ticks get the angles through the journal. */
export class MouseLook {
  /** Radians per pixel. */
  sensitivity = 0
  invertY = false
  /** As ticks see it. */
  readonly ticked: Angles = { yaw: 0, pitch: 0 }
  /** As it is drawn. */
  readonly live: Angles = { yaw: 0, pitch: 0 }
  /** The camera's rotation as it was last set here. Any other value is someone else's `lookAt`. */
  private readonly written = new Quaternion()
  private readonly input: Input

  constructor(private readonly engine: Engine) {
    this.input = engine.system(Input)
  }

  /** Starts hearing the mouse, until the result is called. */
  listen(active: () => boolean): () => void {
    const { bus, loop } = this.engine
    const stopPolling = loop.poll.add(() => this.poll(active()))
    const stopHearing = bus.on('look', (angles) => {
      Object.assign(this.ticked, angles)
      if (this.engine.journal.playing) Object.assign(this.live, angles)
    })
    return () => {
      stopPolling()
      stopHearing()
    }
  }

  set(yaw: number, pitch: number): void {
    this.live.yaw = this.ticked.yaw = yaw
    this.live.pitch = this.ticked.pitch = MathUtils.clamp(pitch, -PITCH_LIMIT, PITCH_LIMIT)
    this.write(this.ticked)
  }

  /** Turns the camera to the given angles, unless someone else has turned it, in which case their angles are taken. */
  aim(angles: Angles): void {
    this.adopt()
    this.write(angles)
  }

  private write({ yaw, pitch }: Angles): void {
    this.engine.camera.quaternion.copy(this.written.setFromEuler(euler.set(pitch, yaw, 0)))
  }

  private adopt(): void {
    const { camera, loop, journal } = this.engine
    if (camera.quaternion.equals(this.written)) return
    forward.set(0, 0, -1).applyQuaternion(camera.quaternion)
    this.set(Math.atan2(-forward.x, -forward.z), Math.asin(MathUtils.clamp(forward.y, -1, 1)))
    if (!loop.ticking) journal.post('look', { ...this.live })
  }

  private poll(active: boolean): void {
    const { engine, live } = this
    const { mouse } = this.input
    if (active) this.adopt()
    if (active && (mouse.x !== 0 || mouse.y !== 0) && !engine.paused && !engine.journal.playing) {
      const rise = mouse.y * this.sensitivity * (this.invertY ? 1 : -1)
      live.yaw -= mouse.x * this.sensitivity
      live.pitch = MathUtils.clamp(live.pitch + rise, -PITCH_LIMIT, PITCH_LIMIT)
      engine.journal.post('look', { ...live })
    }
    if (active || engine.paused) mouse.x = mouse.y = 0
  }
}
