import { Box3, Matrix4, Quaternion, Vector3 } from 'three'
import { isAmount } from '../../formats/fields.js'
import { is, type Shaped } from '../../formats/shape.js'
import type { Engine } from '../../kernel/engine.js'
import { isTexture } from '../../memory/sizes.js'
import { SceneNode } from '../../scene/node.js'
import { placeSeed } from '../../scene/place-seed.js'
import { trueMatrix } from '../../scene/true-matrix.js'
import { keepEffect } from '../saved-effect.js'
import { Cohorts, type Births } from './cohorts.js'
import { Particles } from './particles.js'
import type { EmitterPreset } from './presets.js'
import { MOST_PARTICLES, readSettings } from './read-settings.js'
import { DEFAULTS, type EmitterSettings } from './settings.js'
import { Style } from './style.js'

export interface EmitterOptions extends EmitterSettings {
  /** A ready-made look, which the other props override. */
  preset?: EmitterPreset
  /** While false it sends out nothing new, and what is alive lives on. Default true. */
  emitting?: boolean
  /** Starts as though it had been running for a lifetime. Default false. */
  prewarm?: boolean
}

/** A cohort's unused places still cost vertices, and each cohort costs CPU time, so only a crowd gets large ones. */
const SMALL_COHORT = 4
const LARGE_COHORT = 128
const CROWD = 8000

const savedEmitter = is.object({
  /** Left out while it is that of the props. */
  rate: is.optional(is.anyNumber),
  /** Seconds for which it has run, while that is less than a lifetime. */
  age: is.optional(isAmount),
  /** It has been switched on, and the next tick starts it. */
  due: is.optional(is.boolean),
})

type SavedEmitter = Shaped<typeof savedEmitter>

const matrix = new Matrix4()
const place = new Vector3()
const scale = new Vector3()

/** What an `<Emitter>` is in the scene, and what its `ref` gives. */
export class EmitterObject extends SceneNode {
  override readonly component: string = 'Emitter'
  /** Particles per second. It may be set in a tick. */
  rate = 0
  /** @internal */
  style = new Style(DEFAULTS, 0)
  /** @internal */
  readonly cohorts = new Cohorts(SMALL_COHORT)
  /** @internal Holds every particle, in world space. */
  readonly bounds = new Box3()
  /** @internal */
  distance = 0
  private options: EmitterOptions = {}
  private key = ''
  private seed = 0
  private started = false
  private startTime = 0
  private jumped = false
  /** Its own and its ancestors' teleports so far. */
  private jumps = 0
  /** The cohorts that it sent out as it mounted. They follow it until its first tick, as an effect may yet place it. */
  private opening = 0
  /** The share of the next particle that is due. */
  private owed = 0
  /** The rate at which the latest cohort can be carried on, if it can. */
  private steadyRate = 0
  private readonly world = new Matrix4()
  private readonly from = new Vector3()
  private readonly births: Births = {
    count: 0,
    time: 0,
    interval: 0,
    position: new Vector3(),
    stride: new Vector3(),
    rotation: new Quaternion(),
    scale: 1,
  }

  /** The particles that are younger than the longest life. */
  override get count(): number {
    const time = this.stage?.engine.time ?? 0
    return this.cohorts.bornBetween(time - this.style.longestLife, time + 1e-9)
  }

  /** Sends out particles at once, from where it is now. Default: its `burst` setting, or else a second's worth. */
  burst(count = this.style.settings.burst || this.rate): void {
    if (!(count >= 0)) throw new RangeError(`${this.label}.burst(${count}) needs a count of 0 or more.`)
    const engine = this.stage?.engine
    if (!engine) return
    const { births } = this
    this.fit(count)
    const room = MOST_PARTICLES - this.cohorts.length * this.cohorts.size
    if (count > room)
      engine.log.once('warn', `${this.label} has ${MOST_PARTICLES} particles alive, so a burst was cut short.`)
    if (!this.locate(trueMatrix(this, matrix))) return
    Object.assign(births, { count: Math.max(0, Math.min(Math.round(count), room)), time: engine.time, interval: 0 })
    births.position.copy(place)
    births.stride.setScalar(0)
    this.cohorts.add(births, false)
    this.steadyRate = 0
    this.cohorts.enclose(this.style.reach, this.bounds)
  }

  /** Removes its particles. */
  removeParticles(): void {
    this.cohorts.expire({ time: Infinity }, this.style)
    this.bounds.makeEmpty()
    this.opening = 0
  }

  /** @internal */
  configure(options: EmitterOptions, engine: Engine): void {
    const settings = readSettings(options, (fault) => engine.log.once('error', `${this.label} has ${fault}`))
    const key = JSON.stringify({ ...settings, map: isTexture(settings.map) ? settings.map.uuid : settings.map })
    this.options = options
    if (key === this.key) return
    if (this.key === '' || settings.rate !== this.style.settings.rate) this.rate = settings.rate
    this.key = key
    this.style = new Style(settings, this.seed)
    this.fit(settings.burst)
    this.cohorts.enclose(this.style.reach, this.bounds)
    this.stage?.engine.system(Particles).place(this)
  }

  /** @internal */
  override mount(engine: Engine): void {
    super.mount(engine)
    keepEffect(engine, 'emitter', savedEmitter, EmitterObject)
    this.seed = placeSeed(engine, 'particles', this) % 2 ** 24
    this.style = new Style(this.style.settings, this.seed)
    engine.system(Particles).place(this)
    if (this.options.emitting !== false) this.start(engine)
    this.opening = this.cohorts.length
  }

  /** @internal */
  override unmount(): void {
    this.stage?.engine.system(Particles).remove(this)
    super.unmount()
  }

  /** @internal */
  save(): SavedEmitter | undefined {
    const { time, tickRate } = this.stage!.engine
    // In whole ticks, since a load moves `startTime` by a rounding error.
    const age = Math.round((time - this.startTime) * tickRate) / tickRate
    const saved: SavedEmitter = {}
    if (this.rate !== this.style.settings.rate) saved.rate = this.rate
    if (this.started && age < this.style.longestLife) saved.age = age
    if (!this.started && this.options.emitting !== false) saved.due = true
    return Object.keys(saved).length > 0 ? saved : undefined
  }

  /** @internal Particles are too many to save. A stream is made anew as though it had been running, and no burst is repeated. */
  restore({ rate = this.style.settings.rate, age = Infinity, due = false }: SavedEmitter = {}): void {
    const { time } = this.stage!.engine
    const span = Math.min(age, this.style.longestLife)
    this.removeParticles()
    Object.assign(this, { rate, startTime: time - age, owed: 0, steadyRate: 0, jumped: true })
    this.started = !due && this.options.emitting !== false && this.locate(trueMatrix(this, this.world))
    if (!this.started) return
    this.from.copy(place)
    if (!(rate > 0 && rate < Infinity && span > 0)) return
    this.fit(0)
    this.births.time = time - span
    this.emit(span)
    this.cohorts.enclose(this.style.reach, this.bounds)
  }

  /** @internal Sends out the particles of the tick that is ending. */
  tick(engine: Engine, step: number, now: { readonly time: number }): void {
    const { cohorts, births, style } = this
    if (this.opening > 0) this.moveOpening()
    let changed = cohorts.expire(now, style)
    if (this.options.emitting === false) this.started = false
    else if (!this.started) this.start(engine)
    if (this.started && this.rate > 0 && this.rate < Infinity) {
      const moved = !trueMatrix(this, matrix).equals(this.world)
      if (moved && !this.locate(matrix)) return
      if (moved) this.steadyRate = 0
      else place.copy(this.from)
      if ((moved && this.teleported()) || this.jumped) this.from.copy(place)
      this.fit(0)
      births.time = now.time
      changed = this.emit(step) || changed
      this.world.copy(matrix)
      this.from.copy(place)
      this.steadyRate = moved ? 0 : births.count > 0 ? this.rate : this.steadyRate
    } else {
      this.steadyRate = 0
    }
    // After a rest, where it was last is not where a trail should begin.
    this.jumped = !(this.started && this.rate > 0)
    if (changed) cohorts.enclose(style.reach, this.bounds)
  }

  /** Picks the size of its cohorts for its rate and a burst. */
  private fit(burst: number): void {
    const { cohorts } = this
    const size = this.rate * this.style.longestLife + burst > CROWD ? LARGE_COHORT : SMALL_COHORT
    if (size === cohorts.size || (size < cohorts.size && cohorts.length > 0)) return
    cohorts.size = size
    this.stage?.engine.system(Particles).place(this)
  }

  private moveOpening(): void {
    if (this.locate(trueMatrix(this, matrix))) {
      this.births.position.copy(place)
      this.cohorts.relocate(this.opening, this.births)
      this.cohorts.enclose(this.style.reach, this.bounds)
    }
    this.opening = 0
  }

  /** Whether it, or anything that it hangs from, has been teleported since the last call. */
  private teleported(): boolean {
    const before = this.jumps
    this.jumps = this.snaps
    for (let node = this.parent; node; node = node.parent) if (node instanceof SceneNode) this.jumps += node.snaps
    return this.jumps !== before
  }

  private start(engine: Engine): void {
    const { settings, longestLife } = this.style
    if (!this.locate(trueMatrix(this, this.world))) return
    this.started = true
    this.startTime = this.options.prewarm ? -Infinity : engine.time
    this.from.copy(place)
    this.births.time = engine.time - longestLife
    if (this.options.prewarm && this.cohorts.length === 0) this.emit(longestLife)
    if (settings.burst > 0) this.burst()
    this.teleported()
    this.jumped = true
    this.steadyRate = 0
    this.cohorts.enclose(this.style.reach, this.bounds)
  }

  /** Reads a world matrix into `place` and the births. Returns whether it is of any use. */
  private locate(world: Matrix4): boolean {
    world.decompose(place, this.births.rotation, scale)
    this.births.scale = world.getMaxScaleOnAxis()
    return Number.isFinite(place.lengthSq() + this.births.rotation.lengthSq())
  }

  /** Births over a span from `births.time`, spread along the way from `from` to `place`. Returns whether a cohort began. */
  private emit(span: number): boolean {
    const { births, cohorts } = this
    const rate = Math.min(this.rate, MOST_PARTICLES / this.style.longestLife)
    const wait = (1 - this.owed) / rate
    const due = this.owed + rate * span
    const { length } = cohorts
    births.count = Math.floor(due)
    this.owed = due - births.count
    births.time += wait
    births.interval = 1 / rate
    births.position.lerpVectors(this.from, place, wait / span)
    births.stride.subVectors(place, this.from).multiplyScalar(births.interval / span)
    cohorts.add(births, this.steadyRate === this.rate)
    return cohorts.length > length
  }
}
