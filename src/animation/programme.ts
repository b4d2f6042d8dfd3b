import type { AnimationOptions, AnimationState } from '../contracts/animation.js'
import { weightsOf } from './options.js'
import type { Playback } from './playback.js'
import type { SavedAnimation } from './saved-animation.js'
import type { TimelineListener } from './timeline.js'
import { ROUNDING, Track } from './track.js'

const clipsOf = (options: AnimationOptions): string =>
  weightsOf(options)
    .map(([name]) => name)
    .join()

/** What one actor has been asked to play, by its prop, a call or a save. The latest of them holds. */
export class Programme implements TimelineListener {
  options: AnimationOptions = {}
  /** Whether nothing has played yet, so that there is no pose to fade from. */
  fresh = true
  private prop: AnimationOptions = {}
  private propKey = '{}'
  /** Whether `options` came from a call, and not from the prop. */
  private called = false
  /** Whether the prop may differ from the one that a load has restored. */
  private unchecked = false
  /** Who hears the events of this tick. One of them may play something else, with another listener. */
  private onEvent: AnimationOptions['onEvent']

  constructor(private readonly playback: Playback) {}

  get listens(): boolean {
    return (this.options.onEvent ?? this.options.onEnd) !== undefined
  }

  announce(): void {
    this.onEvent = this.options.onEvent
    this.playback.timeline.announce(this)
  }

  event(name: string, clip: string): void {
    this.onEvent?.(name, clip)
  }

  end(clip: string): void {
    this.options.onEnd?.(clip)
  }

  follow(prop: AnimationOptions): void {
    const { prop: before, propKey } = this
    this.prop = prop
    this.unchecked = false
    this.propKey = JSON.stringify(prop)
    this.playback.review()
    if (this.propKey === propKey) {
      if (this.options === before) this.options = prop
      else if (!this.called) this.options = { ...this.options, onEvent: prop.onEvent, onEnd: prop.onEnd }
      return
    }
    const goesOn = this.options === before && clipsOf(before) === clipsOf(prop) && before.time === prop.time
    if (this.start(goesOn ? { ...prop, time: undefined } : prop, false)) this.options = prop
  }

  /** Before a tick, follows a prop that differs from the one in a save. */
  check(): void {
    if (this.unchecked) this.follow(this.prop)
  }

  /** Returns false if none of the clips exists, and so what was playing goes on. */
  start(options: AnimationOptions, called: boolean): boolean {
    const { playback } = this
    const { timeline, shelf } = playback
    const weights = weightsOf(options)
    if (playback.settled && weights.length > 0 && !weights.some(([name]) => shelf.find(name, true))) return false
    const { tracks } = timeline
    const count = tracks.length
    this.options = options
    this.called = called
    timeline.play(options, called)
    if (this.fresh) timeline.finishFade()
    const same = timeline.tracks.length === count && timeline.tracks.every((track, i) => track === tracks[i])
    if (same) this.checkEvents()
    else playback.resolve()
    timeline.align(options.time === undefined ? undefined : timeline.leader)
    if (playback.engine.loop.ticking) playback.keepUp()
    return true
  }

  /** Adds a clip to the blend, with no weight. */
  join(clip: string): Track {
    const { playback } = this
    const { leader, tracks } = playback.timeline
    const { sync = true } = this.options
    const isSynced = (name: string): boolean => (typeof sync === 'boolean' ? sync : sync.includes(name))
    const track = Object.assign(new Track(clip), { speed: leader?.speed ?? 1, loop: leader?.loop ?? true })
    tracks.push(track)
    for (const each of tracks) if (each.current) each.synced = isSynced(each.clip)
    if (this.options.clip) this.options = { ...this.options, clip: undefined }
    playback.resolve()
    if (playback.engine.loop.ticking) playback.keepUp()
    return track
  }

  /** Goes on from what an animator's `save` returned. */
  restore(state: AnimationState): void {
    this.playback.timeline.restore(state)
    this.options = { ...this.options, clip: undefined }
    this.fresh = false
    this.playback.resolve()
  }

  capture(): SavedAnimation {
    const { options, fresh } = this
    const by = options === this.prop ? 'prop' : this.called ? 'call' : 'weights'
    const sync = typeof options.sync === 'object' ? [...options.sync] : options.sync
    const { timeline } = this.playback
    const awaited = (by === 'call' && this.listens && timeline.leader?.ended === false) || undefined
    return { ...timeline.save(), prop: this.propKey, by, clip: options.clip, sync, fresh, awaited }
  }

  /** Goes on from a saved game, or from the start if that has nothing on it. */
  reinstate(saved: SavedAnimation | undefined): void {
    if (!saved && this.fresh) return
    const { playback } = this
    const { by = 'prop', clip, sync } = saved ?? {}
    // The callbacks that `play` was given cannot be saved. They hold if the same clip is still playing.
    const base = by !== 'call' ? this.prop : this.called && this.options.clip === clip ? this.options : {}
    playback.timeline.restore(saved ?? { tracks: [], fade: 0, events: [] })
    this.options = by === 'prop' ? this.prop : { ...base, clip, sync }
    this.called = by === 'call'
    this.propKey = saved?.prop ?? '{}'
    this.fresh = saved?.fresh ?? true
    this.unchecked = true
    playback.resolve()
    if (!saved) this.follow(this.prop)
    playback.keepUp()
    if (saved?.awaited && !this.listens) this.warnOfLostCallbacks()
  }

  private warnOfLostCallbacks(): void {
    const { engine, actor, timeline } = this.playback
    const loss = `${actor.label} was saved while playing "${timeline.leader?.clip}", and a save cannot hold the onEnd or onEvent given to play.`
    engine.log.once('warn', `${loss} Give them in the animation prop, or read animator.ended in a tick.`)
  }

  checkEvents(): void {
    const { timeline, report } = this.playback
    const tracks = timeline.tracks.filter((track) => track.current)
    if (tracks.length === 0 || !tracks.every((track) => track.source)) return
    const { sync, events = [] } = this.options
    if (typeof sync === 'object') for (const clip of sync) this.checkName(clip, 'sync', tracks)
    for (const { name, time, clip } of events) {
      if (clip !== undefined) this.checkName(clip, 'an event', tracks)
      const own = tracks.filter((track) => track.clip === (clip ?? track.clip))
      const longest = Math.max(...own.map((track) => track.duration))
      if (own.length > 0 && time > longest + ROUNDING)
        report(`the event "${name}" at ${time}, after its clip has ended. Give up to ${longest.toFixed(3)} seconds.`)
    }
  }

  /** `sync` and events find a track by the very name that it was given, and may name a clip that is not playing now. */
  private checkName(name: string, where: string, tracks: readonly Track[]): void {
    if (tracks.some((track) => track.clip === name)) return
    const { shelf, settled, report } = this.playback
    const source = shelf.find(name, settled)
    const played = tracks.find((track) => track.source === source)
    if (played) report(`"${name}" in ${where}, but plays that clip as "${played.clip}". Write both alike.`)
  }
}
