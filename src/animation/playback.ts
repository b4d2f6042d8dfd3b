import type { Object3D } from 'three'
import type { ActorAnimator, AnimationProps, LazyPose } from '../contracts/animation.js'
import { describe } from '../formats/describe.js'
import { suggest } from '../formats/near-names.js'
import type { Engine } from '../kernel/engine.js'
import { Signal } from '../kernel/signal.js'
import type { ActorObject } from '../render/actor.js'
import type { Content } from '../render/content.js'
import type { Animations } from './animations.js'
import { AnimatorHandle } from './animator-handle.js'
import { ClipShelf } from './clip-shelf.js'
import { Figure } from './figure.js'
import { readOptions } from './options.js'
import { Programme } from './programme.js'
import { Timeline } from './timeline.js'

/** One actor's animation: its timeline, joined to the clips and nodes that it has. */
export class Playback implements ActorAnimator {
  playing = false
  /** The actor draws something else now, or has other bones in it. */
  readonly rebound = new Signal()
  readonly timeline = new Timeline()
  readonly programme = new Programme(this)
  readonly animator = new AnimatorHandle(this)
  readonly shelf: ClipShelf
  private figure: Figure
  private content: Content | null
  /** Whether a clip that it should play has yet to load. Time stands still until then. */
  private waiting = false

  constructor(
    readonly engine: Engine,
    private readonly system: Animations,
    readonly actor: ActorObject,
  ) {
    this.shelf = new ClipShelf(engine, this.report, () => this.rebind())
    this.content = actor.content
    this.figure = new Figure(engine, system, actor, this.timeline)
    this.shelf.stock(actor.content?.clips ?? [])
  }

  configure({ animation, clips }: AnimationProps): void {
    this.shelf.request(clips)
    this.programme.follow(readOptions(animation, this.report))
  }

  /** Its clips may move children that React has since changed. */
  review(): void {
    if (this.figure.reachesOut) this.figure.rebind()
  }

  rebind(): void {
    const { actor } = this
    this.figure.rebind()
    if (actor.content !== this.content) this.figure = new Figure(this.engine, this.system, actor, this.timeline)
    this.content = actor.content
    this.shelf.stock(actor.content?.clips ?? [])
    this.bind()
    // The render that changed its clips may have changed what it plays too, which it has yet to hear.
    if (this.playing) this.engine.loop.defer(() => actor.playback === this && this.checkTracks())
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

  /** The node of that name as it is now. It stays posed from then on. */
  findPosed(name: string): Object3D | undefined {
    const node = this.find(name)
    if (!node) return undefined
    this.figure.watch()
    this.figure.sample()
    node.updateWorldMatrix(true, false)
    return node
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
    this.programme.check()
    if (!this.playing || this.waiting) return
    this.programme.fresh = false
    if (this.timeline.advance(this.engine.loop.clock)) this.resolve()
    this.keepUp()
  }

  announce(): void {
    if (!this.playing || this.waiting || !this.programme.listens) return
    try {
      this.programme.announce()
    } catch (error) {
      this.engine.log.error(`An animation callback of ${this.actor.label} threw`, error)
    }
  }

  /** Whether all its files are there, so that a name that finds nothing is wrong. A model that failed has been reported. */
  get settled(): boolean {
    return this.actor.loaded && !this.actor.content!.failed && !this.shelf.loading
  }

  /** Finds each track's clip and reports those that are missing, after the tracks have changed. */
  resolve(): void {
    this.bind()
    this.checkTracks()
  }

  private checkTracks(): void {
    if (this.settled) for (const track of this.timeline.tracks) if (track.current) this.shelf.find(track.clip, true)
    this.programme.checkEvents()
  }

  private bind(): void {
    const { timeline, shelf } = this
    for (const track of timeline.tracks) {
      track.source = shelf.find(track.clip, false)
      track.duration = track.source?.duration ?? 0
      if (!track.started && !track.loop && track.speed < 0 && track.time === 0) track.time = track.duration
      track.fit()
    }
    timeline.align()
    const loading = !this.actor.loaded || shelf.loading
    this.waiting = loading && (!this.content || timeline.tracks.some((track) => track.current && !track.source))
    this.figure.changeTracks()
    if (this.playing === timeline.tracks.length > 0) return
    this.playing = !this.playing
    this.actor.invalidateParts()
  }

  readonly report = (fault: string): void => this.engine.log.once('error', `${this.actor.label} has ${fault}`)
}
