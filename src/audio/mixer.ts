import type { Engine } from '../kernel/engine.js'
import { Priority } from '../kernel/task.js'
import { SoundGroupControls } from './group.js'
import { History } from './history.js'
import { Listener } from './listener.js'
import { Output } from './output.js'
import { Playback, type VoiceOptions } from './playback.js'
import { Speaker } from './speaker.js'

/** A game's voices and volume groups. */
export class Mixer {
  readonly listener = new Listener()
  readonly master: SoundGroupControls
  private readonly history = new History()
  private readonly groups = new Map<string, SoundGroupControls>()
  private readonly speakers: Speaker[] = []
  private output: Output | undefined
  private realTime = 0

  constructor(readonly engine: Engine) {
    this.master = this.group('master')
    this.realTime = engine.loop.realTime
    // Straight after the draw, every matrix holds the pose that was drawn.
    engine.tasks.add({ name: 'mixer', priority: Priority.last, render: () => this.update() })
    engine.loop.poll.add(() => this.passPause())
    engine.systems.provide({ name: 'sounds' }, this.history)
  }

  /** Whether game time stands still. */
  get halted(): boolean {
    return this.engine.paused || this.engine.timeScale === 0
  }

  /** Oldest first. */
  get voices(): Playback[] {
    return this.speakers.map((speaker) => speaker.voice)
  }

  group(name: string): SoundGroupControls {
    const group = this.groups.get(name) ?? new SoundGroupControls(name, this.engine.log)
    this.groups.set(name, group)
    return group
  }

  /** Gets the device ready ahead of the first play, which it would otherwise delay. */
  open(): void {
    const page = this.engine.renderer?.domElement.ownerDocument
    if (!page || typeof AudioContext !== 'function' || this.engine.disposed || this.engine.editing) return
    this.output ??= new Output(page, () => this.speakers.forEach((speaker) => speaker.silence()))
  }

  play(src: string, options: VoiceOptions): Playback {
    const voice = new Playback(this, src, options)
    this.speakers.push(new Speaker(this, voice, this.output?.hidden ?? false))
    this.history.begin(voice)
    voice.task.start()
    if (this.engine.disposed) voice.task.stop()
    return voice
  }

  remove(voice: Playback): void {
    const index = this.speakers.findIndex((speaker) => speaker.voice === voice)
    if (index >= 0) this.speakers.splice(index, 1)[0].end(this.output?.context ?? null)
    this.history.end(voice)
  }

  /** A load has set these voices' times, and made all earlier history that of another game. */
  carryOn(voices: readonly Playback[]): void {
    for (const voice of voices) {
      this.remove(voice)
      this.speakers.push(new Speaker(this, voice, true))
    }
    this.engine.tasks.arrange(voices.map((voice) => voice.task))
    this.history.clear()
    for (const voice of this.voices) this.history.begin(voice)
  }

  dispose(): void {
    this.output?.dispose()
  }

  private update(): void {
    const { speakers, engine } = this
    const context = (engine.ready && this.output?.context) || null
    this.listener.follow(engine.camera)
    for (let i = 0; i < speakers.length; i++) speakers[i].update(context)
  }

  /** No tick runs in a pause, so the voices that play through it go by real time. */
  private passPause(): void {
    const { speakers } = this
    const seconds = this.engine.loop.realTime - this.realTime
    this.realTime = this.engine.loop.realTime
    if (!this.halted || seconds === 0) return
    // Backwards, since a voice that ends leaves the list.
    for (let i = speakers.length - 1; i >= 0; i--) {
      const voice = speakers[i]?.voice
      if (voice?.whilePaused && voice.playing) voice.advance(seconds)
    }
  }
}
