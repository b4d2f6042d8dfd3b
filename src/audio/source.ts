import type { Object3D } from 'three'
import type { Asset } from '../assets/asset.js'
import { Assets } from '../assets/assets.js'
import { describe, toError } from '../formats/describe.js'
import type { Engine } from '../kernel/engine.js'
import { objectIn } from '../scene/object-or-ref.js'
import { CLIP, type Clip } from './clip.js'
import { Mixer } from './mixer.js'
import { checked, type PlayOptions, type SoundOptions } from './options.js'
import type { Playback, Voice, VoiceOptions } from './playback.js'

/** A loaded sound that can be played many times over. */
export interface SoundPlayer {
  /** The file's length in seconds, once it has loaded. */
  readonly duration: number | undefined
  /** Whether any play of it is going on. */
  readonly playing: boolean
  /** Plays it, over any earlier plays. The options override those of the hook. */
  readonly play: (options?: PlayOptions) => Voice
  /** Ends every play, fading over that many seconds. Default: their `fadeOut`. */
  readonly stop: (fadeOut?: number) => void
}

const DEFAULT_VOICES = 8

export class Source implements SoundPlayer {
  options: SoundOptions = {}
  voices: Playback[] = []
  closed = false
  /** Hears of each voice that a load has given it, oldest first. */
  onRestored: ((voice: Playback) => void) | undefined
  private asset: Asset<Clip> | undefined
  private hidden = false

  constructor(
    private readonly engine: Engine,
    readonly src: string,
    /** The level in which names are looked for first. */
    private readonly scope: string,
  ) {}

  get duration(): number | undefined {
    return this.asset?.value?.duration
  }

  get playing(): boolean {
    for (let i = 0; i < this.voices.length; i++) if (this.voices[i].playing) return true
    return false
  }

  configure(options: SoundOptions): void {
    this.options = checked(options, this.src, this.engine.log)
    for (const voice of this.voices) if (!voice.ownEnd) voice.onEnd = this.options.onEnd
  }

  /** Loads the file and keeps it until the result is called. One-shots outlive that, as a crash outlives the vase. */
  open(): () => void {
    const lease = this.engine.system(Assets).acquire(CLIP, this.src)
    this.asset = lease.value
    this.closed = false
    this.engine.system(Mixer).open()
    return () => {
      this.closed = true
      this.hide(false)
      for (const voice of this.voices) if (voice.loop || voice.state === 'suspended') voice.stop()
      lease.release()
    }
  }

  /** Holds its voices while Suspense hides their component. */
  hide(hidden: boolean): void {
    this.hidden = hidden && !this.closed
    for (const voice of this.voices) voice.task.hide(this.hidden)
  }

  readonly play = (overrides: PlayOptions = {}): Playback => {
    const { engine, src } = this
    const own = checked(overrides, src, engine.log)
    const options = { ...this.options, ...(own.position && { follow: null }), ...own }
    // Plays that piled up behind a slow download would all go off when it arrived.
    for (const voice of this.voices) if (!voice.clip && !voice.loop && voice.firstTick < engine.tick) voice.stop(0)
    this.voices = this.voices.filter((voice) => voice.state !== 'stopped')
    while (this.voices.length >= (this.options.voices ?? DEFAULT_VOICES)) this.voices.shift()!.stop(0)
    return Object.assign(this.start({ ...options, follow: this.find(options.follow) }), { ownEnd: 'onEnd' in own })
  }

  start(options: VoiceOptions): Playback {
    const voice = this.engine.system(Mixer).play(this.src, options)
    voice.owner = this
    voice.task.hide(this.hidden)
    this.voices.push(voice)
    // Nothing would be left to stop it.
    if (this.closed && voice.loop) voice.stop(0)
    return voice
  }

  readonly stop = (fadeOut?: number): void => {
    for (const voice of this.voices) voice.stop(fadeOut)
  }

  private find(follow: PlayOptions['follow']): Object3D | null {
    if (typeof follow !== 'string') return objectIn(follow)
    try {
      return this.engine.actor(follow, this.scope)
    } catch (error) {
      const { message } = toError(error)
      this.engine.log.once('error', `The sound ${describe(this.src)} has follow ${describe(follow)}. ${message}`)
      return null
    }
  }
}
