import { Channel, type Mix } from './channel.js'
import type { Mixer } from './mixer.js'
import type { Playback } from './playback.js'

/** A one-shot shorter than this marks a moment, and is dropped if it cannot be heard in time. In seconds. */
const SHORT = 1
/** A voice that is no later than this is heard from its beginning. In seconds. */
const IN_TIME = 0.15
/** How long the device may go on after the game's clock has reached the end, since it starts later. In seconds. */
const TAIL = 0.25
/** Browsers warn of rates far beyond this. */
const FASTEST = 64

/** Makes the device follow a voice. One that is held or out of range has no nodes, and rejoins where it should be. */
export class Speaker {
  private readonly mix: Mix = { gain: 0.5, pan: 0.5, speed: 0.5 }
  private channel: Channel | null = null
  private heard = false
  /** Seconds by which a loop on the device had run ahead of a slow game, so that resuming repeats nothing. */
  private lead = 0

  /** A voice that begins in a hidden tab is `stale`: no time passes there, so all such would sound together. So is one from a save. */
  constructor(
    private readonly mixer: Mixer,
    readonly voice: Playback,
    private readonly stale: boolean,
  ) {}

  update(context: AudioContext | null): void {
    const { voice, mix } = this
    if (voice.follow) voice.position?.setFromMatrixPosition(voice.follow.matrixWorld)
    if (!context || !voice.playing || voice.muted) return this.silence()
    if (!this.measure()) return this.silence()
    if (this.channel && this.channel.positional !== (voice.position !== null)) this.silence()
    if (this.channel) this.channel.update(mix, voice.loop)
    else this.join(context)
  }

  silence(): void {
    const { channel, voice } = this
    if (!channel) return
    this.lead = voice.loop ? channel.time - voice.time : 0
    channel.close(voice.finished ? TAIL : 0)
    this.channel = null
  }

  /** A click may be over within the ticks of one frame, and must still be heard. */
  end(context: AudioContext | null): void {
    if (context && this.voice.finished && !this.heard && !this.voice.muted && this.voice.clip && this.measure())
      this.join(context)
    this.silence()
  }

  /** Works out the mix, and returns whether the voice is within range. */
  private measure(): boolean {
    const { voice, mix } = this
    const { engine, master, listener } = this.mixer
    if (!(voice.volume >= 0 && voice.volume < Infinity)) voice.correct('volume', 'of 0 or more')
    if (!(voice.speed > 0 && voice.speed < Infinity)) voice.correct('speed', 'above 0')
    mix.gain = 1
    if (voice.position) listener.place(voice.position, voice, mix)
    if (mix.gain === 0) return false
    mix.gain *= voice.volume * voice.level * master.volume
    if (voice.group !== master) mix.gain *= voice.group.volume
    if (master.muted || voice.group.muted) mix.gain = 0
    if (voice.fadeOut > 0 && !voice.loop) {
      mix.gain *= Math.min(1, Math.max(0, voice.clip!.duration - voice.time) / voice.speed / voice.fadeOut)
    }
    mix.speed = Math.min(FASTEST, voice.whilePaused ? voice.speed : voice.speed * engine.timeScale)
    return true
  }

  private join(context: AudioContext): void {
    const { voice } = this
    const { buffer, duration } = voice.clip!
    const fresh = !this.heard && voice.age <= IN_TIME
    const missed = !this.heard && !voice.loop && duration < SHORT && (this.stale || !fresh)
    if (!buffer || missed) return
    const time = fresh ? voice.offset : voice.time + this.lead
    const offset = voice.loop ? ((time % duration) + duration) % duration : Math.max(0, time)
    this.channel = new Channel(context, buffer, offset, this.mix, voice.position !== null, voice.loop)
    this.heard = true
  }
}
