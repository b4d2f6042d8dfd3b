import { MathUtils, Quaternion, Vector3 } from 'three'
import { Input } from '../input/input.js'
import type { Engine } from '../kernel/engine.js'
import { turnFromEuler } from '../math/portable-turns.js'
import { asin, atan2 } from '../math/portable.js'

/** Just short of straight up, where yaw has no meaning. In radians. */
const PITCH_LIMIT = Math.PI / 2 - 0.01

/** V8 would box the angles of an Euler, and of a literal that starts with `x`. */
const euler = { order: 'YXZ' as const, x: 0, y: 0, z: 0 }
const forward = new Vector3()

export interface Angles {
  yaw: number
  pitch: number
}

export function orient({ yaw, pitch }: Angles, target: Quaternion): Quaternion {
  euler.x = pitch
  euler.y = yaw
  return turnFromEuler(euler, target)
}

/** Where the player looks. The picture follows the mouse every frame; ticks get the angles through the journal. */
export class MouseLook {
  /** Radians per pixel. */
  sensitivity = 0
  invertY = false
  /** For an owner that turns the camera itself: repeats a turn that `face` took up between ticks, as a playback must. */
  onCut: (() => void) | undefined
  minPitch = -PITCH_LIMIT
  maxPitch = PITCH_LIMIT
  /** As ticks see it. */
  readonly ticked: Angles = { yaw: 0, pitch: 0 }
  /** As it is drawn. */
  readonly live: Angles = { yaw: 0, pitch: 0 }
  /** The camera's rotation as it was last set here. Any other value is someone else's `lookAt`. */
  private readonly written = new Quaternion()
  private readonly input: Input

  /** While `ownsCamera` is false it keeps its angles, and neither turns the camera nor follows it. */
  constructor(
    private readonly engine: Engine,
    private readonly message: 'look' | 'orbit',
    private readonly ownsCamera: () => boolean,
  ) {
    this.input = engine.system(Input)
  }

  /** Starts hearing the mouse, until the result is called. */
  listen(active: () => boolean): () => void {
    const { bus, loop } = this.engine
    const stopPolling = loop.poll.add(() => this.poll(active()))
    const stopHearing = bus.on(this.message, (angles) => {
      // Several cameras may be orbiting, but there is only one player.
      if (this.message === 'orbit' && !active()) return
      this.ticked.yaw = angles.yaw
      this.ticked.pitch = angles.pitch
      if (this.engine.journal.playing) Object.assign(this.live, this.ticked)
      if ('cut' in angles) this.onCut?.()
      if (active()) this.aim(this.ticked)
    })
    // Frames may have shown a turn that this tick's first listeners must not see yet.
    const stopAiming = loop.beforeTick.add(() => active() && this.aim(this.ticked))
    return () => {
      stopAiming()
      stopPolling()
      stopHearing()
    }
  }

  set(yaw: number, pitch: number): void {
    // Adding 0 turns -0 into 0, as the JSON of a recording does.
    this.live.yaw = this.ticked.yaw = yaw + 0
    this.live.pitch = this.ticked.pitch = MathUtils.clamp(pitch, this.minPitch, this.maxPitch) + 0
    this.write(this.ticked)
  }

  /** Turns the camera to the given angles, unless someone else has turned it, in which case their angles are taken. */
  aim(angles: Angles): void {
    this.adopt()
    this.write(angles)
  }

  /** Takes the angles of a rotation that someone else made. */
  face(quaternion: Quaternion): void {
    const { loop, journal } = this.engine
    forward.set(0, 0, -1).applyQuaternion(quaternion)
    this.set(atan2(-forward.x, -forward.z), asin(MathUtils.clamp(forward.y, -1, 1)))
    if (loop.ticking || journal.playing) return
    // The turn has already been made, so a playback must make it before it hears anything that is waiting.
    const others = journal.waiting.splice(0).filter(({ type }) => type !== this.message)
    journal.post(this.message, { ...this.live, ...(this.onCut && { cut: true }) })
    journal.waiting.push(...others)
  }

  /** Notes a rotation that the camera is given on its behalf. */
  expect(quaternion: Quaternion): void {
    this.written.copy(quaternion)
  }

  expects(quaternion: Quaternion): boolean {
    return quaternion.equals(this.written)
  }

  private write(angles: Angles): void {
    if (this.ownsCamera()) this.engine.camera.quaternion.copy(orient(angles, this.written))
  }

  private adopt(): void {
    const { quaternion } = this.engine.camera
    if (this.ownsCamera() && !this.expects(quaternion)) this.face(quaternion)
  }

  private poll(active: boolean): void {
    const { engine, live } = this
    const { mouse } = this.input
    if (active) this.adopt()
    if (active && (mouse.x !== 0 || mouse.y !== 0) && !engine.paused && !engine.journal.playing) {
      const rise = mouse.y * this.sensitivity * (this.invertY ? 1 : -1)
      live.yaw -= mouse.x * this.sensitivity
      live.pitch = MathUtils.clamp(live.pitch + rise, this.minPitch, this.maxPitch)
      engine.journal.post(this.message, { ...live })
    }
    if (active || engine.paused) mouse.x = mouse.y = 0
  }
}
