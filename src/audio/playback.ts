import { Vector3, type Object3D } from 'three'
import type { Asset } from '../assets/asset.js'
import { Assets } from '../assets/assets.js'
import type { Task, TaskState } from '../kernel/task.js'
import { readPoint } from '../math/point.js'
import type { Lease } from '../memory/shared.js'
import { CLIP, type Clip } from './clip.js'
import type { SoundGroupControls } from './group.js'
import type { Mixer } from './mixer.js'
import type { PlayOptions, SoundSettings } from './options.js'

/** One play of a sound. It is safe to use after it has ended. */
export interface Voice {
  /** A factor on the file's amplitude. */
  volume: number
  /** A factor on its speed and pitch. */
  speed: number
  /** Where it is in world metres, or null for a background sound. */
  readonly position: Vector3 | null
  /** Seconds into the file. */
  readonly time: number
  readonly state: TaskState
  /** Holds it where it is until `resume`. */
  suspend(): void
  resume(): void
  /** Ends it, fading over that many seconds. Default: its `fadeOut`. */
  stop(fadeOut?: number): void
}

/** The options of a play, once what it follows has been found. */
export type VoiceOptions = Omit<PlayOptions, 'follow'> & { follow?: Object3D | null }

const DEFAULTS = { volume: 1, speed: 1, loop: false, distance: 2, range: 50, fadeIn: 0, fadeOut: 0, whilePaused: false }
/** After the game's own ticks, however old they are, so that `onEnd` keeps its place in a loaded game. */
const PRIORITY = 1
/** Sums of steps fall a rounding error short. In seconds. */
const ROUNDING = 1e-9

/** A voice as the game knows it: a task on game time, which is the same whether or not anything is heard. */
export class Playback implements Voice {
  volume = 1
  speed = 1
  loop = false
  distance = 0
  range = 0
  fadeIn = 0
  fadeOut = 0
  whilePaused = false
  onEnd: (() => void) | undefined
  group!: SoundGroupControls
  position: Vector3 | null = null
  follow: Object3D | null = null
  time = 0
  /** Seconds for which it has played. */
  age = 0
  /** How far it has faded in or out, from 0 to 1. */
  level = 1
  /** Whether it ran to its end. */
  finished = false
  /** Level lost per second, once it has been stopped. */
  falling = 0
  /** Whether it was stopped in a pause. Its fade then passes unheard, in the ticks that it takes in a replay, which has no pauses. */
  muted = false
  readonly offset: number
  readonly firstTick: number
  /** The source that played it, and whether that play was given an `onEnd` of its own. */
  owner: { readonly closed: boolean } | undefined
  ownEnd = false
  readonly task: Task
  private readonly lease: Lease<Asset<Clip>>

  constructor(
    private readonly mixer: Mixer,
    readonly src: string,
    options: VoiceOptions,
  ) {
    const { engine } = mixer
    this.lease = engine.system(Assets).acquire(CLIP, src)
    this.firstTick = engine.tick
    this.time = this.offset = options.time ?? 0
    this.configure(options)
    if (options.follow) this.attach(options.follow)
    else if (options.position) this.position = readPoint(options.position, new Vector3())
    if (this.fadeIn > 0) this.level = 0
    this.task = engine.tasks.create({
      name: `sound ${src}`,
      priority: PRIORITY,
      tick: (step) => this.advance(this.whilePaused ? step / (engine.timeScale || 1) : step),
      onStateChange: (state) => {
        if (state !== 'stopped') return
        mixer.remove(this)
        this.lease.release()
      },
    })
    // A sound may ring on after the level that played it.
    this.task.origin = undefined
  }

  get state(): TaskState {
    return this.task.state
  }

  get clip(): Clip | undefined {
    const asset = this.lease.value
    return asset.settled ? asset.value : undefined
  }

  /** Whether it is moving on, as against loading, held or over. */
  get playing(): boolean {
    return this.underWay && (this.whilePaused || !this.mixer.halted)
  }

  private get underWay(): boolean {
    const { task } = this
    return task.state === 'running' && !task.hidden && !!this.clip
  }

  configure(settings: SoundSettings): void {
    const { volume, speed, loop, distance, range, fadeIn, fadeOut, whilePaused, onEnd } = { ...DEFAULTS, ...settings }
    Object.assign(this, { volume, speed, loop, distance, range, fadeIn, fadeOut, whilePaused, onEnd })
    this.group = this.mixer.group(settings.group ?? 'effects')
  }

  /** Makes it come from an object, or with null from nowhere. */
  attach(object: Object3D | null): void {
    if (object === this.follow) return
    this.follow = object
    this.position = object && object.getWorldPosition(new Vector3())
  }

  suspend(): void {
    this.task.suspend()
  }

  resume(): void {
    this.task.resume()
  }

  stop(fadeOut = this.fadeOut): void {
    const fades = fadeOut > 0 && this.underWay
    if (fades) this.falling = Math.max(this.falling, this.level / fadeOut)
    if (!(fades && this.falling > 0)) this.task.stop()
    this.muted ||= !this.playing && this.underWay
  }

  advance(seconds: number): void {
    const { settled, value: clip } = this.lease.value
    if (!settled) return
    // Whatever waits for the end of a missing file must not wait for ever.
    if (!clip) return this.loop ? this.task.stop() : this.finish()
    if (!(this.speed > 0 && this.speed < Infinity)) this.correct('speed', 'above 0')
    this.age += seconds
    this.time += seconds * this.speed
    if (this.falling > 0) this.level -= seconds * this.falling
    else if (this.level < 1) this.level = Math.min(1, this.level + seconds / this.fadeIn)
    if (this.falling > 0 && this.level < ROUNDING) this.task.stop()
    else if (this.loop) this.time %= clip.duration
    else if (this.time > clip.duration - ROUNDING) {
      this.time = clip.duration
      this.finish()
    }
  }

  /** Undoes a bad assignment, on which Web Audio would throw. */
  correct(key: 'volume' | 'speed', bound: string): void {
    this.mixer.engine.log.once(
      'error',
      `The sound "${this.src}" was given ${key} ${this[key]}. Give a number ${bound}.`,
    )
    this[key] = 1
  }

  private finish(): void {
    this.finished = true
    this.task.stop()
    try {
      if (this.falling === 0) this.onEnd?.()
    } catch (error) {
      this.mixer.engine.log.error(`onEnd of the sound "${this.src}" threw`, error)
    }
  }
}
