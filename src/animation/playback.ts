import type { AnimationClip, Object3D } from 'three'
import type {
  ActorAnimator,
  AnimationOptions,
  AnimationProps,
  AnimationState,
  LazyPose,
} from '../contracts/animation.js'
import { describe } from '../formats/describe.js'
import { suggest } from '../formats/near-names.js'
import type { Engine } from '../kernel/engine.js'
import { Signal } from '../kernel/signal.js'
import type { ActorObject } from '../render/actor.js'
import type { Content } from '../render/content.js'
import type { Animations } from './animations.js'
import { ClipShelf } from './clip-shelf.js'
import { Figure } from './figure.js'
import { optionFault, readOptions, weightsOf } from './options.js'
import type { SavedAnimation } from './saved-animation.js'
import { Timeline, type TimelineListener } from './timeline.js'
import { ROUNDING, Track } from './track.js'

/** One actor's animation: what its props and its handle ask for, joined to the clips and nodes that it has. */
export class Playback implements ActorAnimator, TimelineListener {
  playing = false
  /** The actor draws something else now, or has other bones in it. */
  readonly rebound = new Signal()
  private readonly timeline = new Timeline()
  private readonly shelf: ClipShelf
  private figure: Figure
  private content: Content | null
  private options: AnimationOptions = {}
  private prop: AnimationOptions = {}
  private propKey = '{}'
  /** Whether nothing has played yet, so that there is no pose to fade from. */
  private fresh = true
  /** Whether a clip that it should play has yet to load. Time stands still until then. */
  private waiting = false
  /** Whether `options` came from a call, and not from the prop. */
  private called = false
  /** Whether the prop may differ from the one that a load has restored. */
  private unchecked = false

  constructor(
    private readonly engine: Engine,
    private readonly system: Animations,
    readonly actor: ActorObject,
  ) {
    this.shelf = new ClipShelf(engine, this.report, () => this.rebind())
    this.content = actor.content
    this.figure = new Figure(engine, system, actor, this.timeline)
    this.shelf.stock(actor.content?.clips ?? [])
  }

  get clips(): AnimationClip[] {
    return this.shelf.clips
  }

  get clip(): string | undefined {
    return this.timeline.leader?.clip
  }

  get duration(): number {
    return this.timeline.leader?.duration ?? 0
  }

  get ended(): boolean {
    return this.timeline.leader?.ended ?? false
  }

  get time(): number {
    return this.timeline.leader?.time ?? 0
  }

  set time(time: number) {
    const { leader } = this.timeline
    if (!leader || !this.accepts('time', time)) return
    leader.seek(time)
    this.timeline.align(leader)
  }

  get speed(): number {
    return this.timeline.leader?.speed ?? 1
  }

  set speed(speed: number) {
    const { tracks } = this.timeline
    if (!Number.isFinite(speed) && !this.accepts('speed', speed)) return
    for (let i = 0; i < tracks.length; i++) {
      if (!tracks[i].current) continue
      if (tracks[i].ended) tracks[i].ended = tracks[i].time > 0 ? speed >= 0 : speed <= 0
      tracks[i].speed = speed
    }
  }

  play(animation: string | AnimationOptions, options?: AnimationOptions): void {
    const { leader } = this.timeline
    // Games ask for the same cycle on every tick.
    if (!options && animation === this.options.clip && leader?.loop && leader.goal === 1) return
    this.start({ ...readOptions(animation, this.report), ...readOptions(options, this.report) }, true)
  }

  stop(fade?: number): void {
    this.start(readOptions({ fade }, this.report), true)
  }

  getWeight(clip: string): number {
    const { tracks } = this.timeline
    let weight = 0
    for (let i = 0; i < tracks.length; i++) if (tracks[i].clip === clip) weight += tracks[i].weight
    return weight
  }

  setWeight(clip: string, weight: number): void {
    if (!(weight >= 0 && weight < Infinity)) return void this.accepts('blend', { [clip]: weight })
    const { timeline } = this
    let at = timeline.tracks.length - 1
    while (at >= 0 && !(timeline.tracks[at].current && timeline.tracks[at].clip === clip)) at--
    const track = at >= 0 ? timeline.tracks[at] : this.join(clip)
    if (track.weight === weight && track.goal === weight) return
    track.goal = weight
    // In a tick, the frames that follow blend from the weight that it had.
    if (!this.engine.loop.ticking) track.weightBefore = weight
    else if (Number.isNaN(track.weightSet)) track.weightSet = track.weight
    track.weight = weight
    timeline.version++
  }

  bone(name: string): Object3D | undefined {
    const { figure } = this
    const node = this.find(name)
    if (!node) return undefined
    figure.watch()
    figure.sample()
    node.updateWorldMatrix(true, false)
    return node
  }

  save(): AnimationState {
    return this.timeline.save()
  }

  restore(state: AnimationState): void {
    this.timeline.restore(state)
    this.options = { ...this.options, clip: undefined }
    this.fresh = false
    this.resolve()
  }

  capture(): SavedAnimation {
    const { options, fresh } = this
    const by = options === this.prop ? 'prop' : this.called ? 'call' : 'weights'
    const sync = typeof options.sync === 'object' ? [...options.sync] : options.sync
    return { ...this.save(), prop: this.propKey, by, clip: options.clip, sync, fresh }
  }

  /** Goes on from a saved game, or from the start if that has nothing on it. */
  reinstate(saved: SavedAnimation | undefined): void {
    if (!saved && this.fresh) return
    const { by = 'prop', clip, sync } = saved ?? {}
    // The callbacks that `play` was given cannot be saved. They hold if the same clip is still playing.
    const base = by !== 'call' ? this.prop : this.called && this.options.clip === clip ? this.options : {}
    this.timeline.restore(saved ?? { tracks: [], fade: 0, events: [] })
    this.options = by === 'prop' ? this.prop : { ...base, clip, sync }
    this.called = by === 'call'
    this.propKey = saved?.prop ?? '{}'
    this.fresh = saved?.fresh ?? true
    this.unchecked = true
    this.resolve()
    if (!saved) this.follow(this.prop)
    this.keepUp()
  }

  configure({ animation, clips }: AnimationProps): void {
    this.shelf.request(clips)
    this.follow(readOptions(animation, this.report))
  }

  private follow(prop: AnimationOptions): void {
    const { prop: before, propKey } = this
    this.prop = prop
    this.unchecked = false
    this.propKey = JSON.stringify(prop)
    if (this.figure.reachesOut) this.figure.rebind()
    if (this.propKey === propKey) {
      if (this.options === before) this.options = prop
      return
    }
    const names = (options: AnimationOptions): string =>
      weightsOf(options)
        .map(([name]) => name)
        .join()
    const goesOn = this.options === before && names(before) === names(prop) && before.time === prop.time
    if (this.start(goesOn ? { ...prop, time: undefined } : prop, false)) this.options = prop
  }

  rebind(): void {
    const { actor } = this
    this.figure.rebind()
    if (actor.content !== this.content) this.figure = new Figure(this.engine, this.system, actor, this.timeline)
    this.content = actor.content
    this.shelf.stock(actor.content?.clips ?? [])
    this.resolve()
    this.rebound.emit()
  }

  update(): LazyPose | null {
    return this.playing && this.figure.expire() ? this.figure : null
  }

  free(): void {
    this.shelf.free()
    this.figure.rebind()
    this.system.remove(this)
  }

  /** The node of that name as it is at rest, for something that is to hang from it. */
  findAtRest(name: string): Object3D | undefined {
    this.figure.rebind()
    return this.find(name)
  }

  private find(name: string): Object3D | undefined {
    const node = this.figure.find(name)
    if (!node && this.settled) this.report(`no bone ${describe(name)}. ${suggest(name, this.figure.list())}`)
    return node
  }

  reveal(): void {
    if (this.playing) this.figure.reveal()
  }

  watch(): void {
    this.figure.watch()
  }

  keepUp(): void {
    if (this.playing) this.figure.keepUp()
  }

  advance(): void {
    if (this.unchecked) this.follow(this.prop)
    if (!this.playing || this.waiting) return
    this.fresh = false
    if (this.timeline.advance(this.engine.loop.clock)) this.resolve()
    this.keepUp()
  }

  announce(): void {
    if (!this.playing || this.waiting || !(this.options.onEvent ?? this.options.onEnd)) return
    try {
      this.timeline.announce(this)
    } catch (error) {
      this.engine.log.error(`An animation callback of ${this.actor.label} threw`, error)
    }
  }

  event(name: string, clip: string): void {
    this.options.onEvent?.(name, clip)
  }

  end(clip: string): void {
    this.options.onEnd?.(clip)
  }

  /** Whether all its files are there, so that a name that finds nothing is wrong. A model that failed has been reported. */
  private get settled(): boolean {
    return this.actor.loaded && !this.actor.content!.failed && !this.shelf.loading
  }

  /** Returns false if none of the clips exists, and so what was playing goes on. */
  private start(options: AnimationOptions, again: boolean): boolean {
    const { timeline } = this
    const weights = weightsOf(options)
    if (this.settled && weights.length > 0 && !weights.some(([name]) => this.shelf.find(name, true))) return false
    const { tracks } = timeline
    const count = tracks.length
    this.options = options
    this.called = again
    timeline.play(options, again)
    if (this.fresh) timeline.finishFade()
    const same = timeline.tracks.length === count && timeline.tracks.every((track, i) => track === tracks[i])
    if (same) this.checkEvents()
    else this.resolve()
    timeline.align(options.time === undefined ? undefined : timeline.leader)
    if (this.engine.loop.ticking) this.keepUp()
    return true
  }

  private join(clip: string): Track {
    const { timeline } = this
    const { leader } = timeline
    const { sync = true } = this.options
    const isSynced = (name: string): boolean => (typeof sync === 'boolean' ? sync : sync.includes(name))
    const track = Object.assign(new Track(clip), { speed: this.speed, loop: leader?.loop ?? true })
    timeline.tracks.push(track)
    for (const each of timeline.tracks) if (each.current) each.synced = isSynced(each.clip)
    if (this.options.clip) this.options = { ...this.options, clip: undefined }
    this.resolve()
    if (this.engine.loop.ticking) this.keepUp()
    return track
  }

  /** Finds each track's clip, after the tracks or the clips have changed. */
  private resolve(): void {
    const { timeline, settled, shelf } = this
    for (const track of timeline.tracks) {
      track.source = shelf.find(track.clip, settled && track.current)
      track.duration = track.source?.duration ?? 0
      if (!track.started && !track.loop && track.speed < 0 && track.time === 0) track.time = track.duration
      track.fit()
    }
    timeline.align()
    this.checkEvents()
    const loading = !this.actor.loaded || shelf.loading
    this.waiting = loading && (!this.content || timeline.tracks.some((track) => track.current && !track.source))
    this.figure.rebind()
    if (this.playing === timeline.tracks.length > 0) return
    this.playing = !this.playing
    this.actor.invalidateParts()
  }

  private checkEvents(): void {
    const tracks = this.timeline.tracks.filter((track) => track.current)
    if (tracks.length === 0 || !tracks.every((track) => track.source)) return
    for (const { name, time, clip } of this.options.events ?? []) {
      const own = tracks.filter((track) => track.clip === (clip ?? track.clip))
      const longest = Math.max(...own.map((track) => track.duration))
      if (own.length > 0 && time > longest + ROUNDING)
        this.report(
          `the event "${name}" at ${time}, after its clip has ended. Give up to ${longest.toFixed(3)} seconds.`,
        )
    }
  }

  private accepts(option: keyof AnimationOptions, value: unknown): boolean {
    const fault = optionFault(option, value)
    if (fault) this.report(fault)
    return !fault
  }

  private readonly report = (fault: string): void => this.engine.log.once('error', `${this.actor.label} has ${fault}`)
}
