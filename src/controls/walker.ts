import { MathUtils, Vector3, type Object3D } from 'three'
import { Director } from '../camera/director.js'
import { Subject } from '../camera/subject.js'
import type { Bodies, Body, CharacterOptions } from '../contracts/bodies.js'
import { Leads } from '../contracts/leads.js'
import type { NameOrObject } from '../contracts/rays.js'
import { is, RestoreOrder, SavedState, type Shape, type Shaped } from '../contracts/saved.js'
import type { Engine } from '../kernel/engine.js'
import { Priority, type TaskOptions } from '../kernel/task.js'
import { atan2 } from '../math/portable.js'
import { amount, finite, readProps, reportTo, type Numbers } from '../scene/prop-rules.js'
import { inParentOf, Legs } from './legs.js'

export interface ThirdPersonOptions extends CharacterOptions {
  /** Walking speed in any direction, in metres per second. Sprinting doubles it. Default 4. */
  speed?: number
  /** How fast it turns to face its way, in radians per second. At 0 its rotation is left alone. Default 12. */
  turnSpeed?: number
  /** Which way its model faces. Default `"+z"`, as in glTF. */
  front?: '+z' | '-z'
  /** While false it stands still, though it still falls. Default true. */
  enabled?: boolean
}

const RULES = { speed: finite(4), turnSpeed: amount(12) }
const STILL: Readonly<Vector3> = new Vector3()

const gliding = is.object({ glide: is.numbers(3) })

/** Whether it has found its actor, or the velocity of one that is moving outside `<Physics>`. */
type SavedWalker = boolean | Shaped<typeof gliding>

const savedWalker: Shape<SavedWalker> = (value, place) => (typeof value === 'boolean' ? value : gliding(value, place))

/** Walks an actor by the movement actions, relative to the camera. */
export class ThirdPersonWalker {
  private options: ThirdPersonOptions = {}
  private settings!: Numbers<typeof RULES>
  private bodies: Bodies | null = null
  private object: Object3D | null = null
  private legs: Legs | null = null
  private readonly subject: Subject
  private readonly director: Director
  private readonly heading = { yaw: 0, turnsToWalk: true }

  /** @internal */
  constructor(
    private readonly engine: Engine,
    scope = '',
  ) {
    this.subject = new Subject(engine, 'useThirdPersonControls has the actor', scope)
    this.director = engine.system(Director)
    engine.system(SavedWalkers)
  }

  /** How fast it moved in the latest tick, in metres per second. */
  get velocity(): Readonly<Vector3> {
    return this.legs?.velocity ?? STILL
  }

  /** How fast it walks over its ground, in metres per second. Unlike `velocity`, a ride, a fall or a knock adds nothing. */
  get groundSpeed(): number {
    return this.legs?.groundSpeed ?? 0
  }

  /** Whether it stands on something. Outside `<Physics>` it always does. */
  get grounded(): boolean {
    return this.legs?.character?.grounded ?? true
  }

  get crouching(): boolean {
    return this.legs?.character?.crouching ?? false
  }

  /** Inside `<Physics>`: an impulse or a velocity launches it. */
  get body(): Body | undefined {
    return this.legs?.character?.body
  }

  /** @internal */
  configure(actor: NameOrObject | null, options: ThirdPersonOptions, bodies: Bodies | null): void {
    if (bodies !== this.bodies) this.release()
    this.bodies = bodies
    this.options = options
    this.settings = readProps(RULES, options, reportTo(this.engine.log, 'useThirdPersonControls'))
    this.subject.set(actor)
    this.legs?.character?.configure(options)
  }

  /** @internal Has levels load round its actor, until the result is called, which also lets that go. */
  lead(): () => void {
    const withdraw = this.engine
      .system(Leads)
      .add({ find: () => this.subject.find(), idle: () => this.options.enabled === false })
    return () => {
      withdraw()
      this.release()
    }
  }

  private release(): void {
    this.legs?.character?.release()
    this.legs = this.object = null
  }

  /** @internal */
  readonly task: TaskOptions = {
    name: 'third-person controls',
    priority: Priority.controls,
    tick: (step) => {
      const legs = this.findLegs()
      if (!legs) return
      if (this.options.enabled === false || this.director.current?.allowsWalking === false) return legs.stand()
      this.heading.yaw = this.director.heading.yaw
      legs.walk(this.heading, this.settings, step)
      this.turn(inParentOf(this.object!, legs.character?.wish ?? legs.velocity), step)
    },
  }

  /** @internal Nothing until it has found its actor, which it does in its first tick. */
  save(): SavedWalker | undefined {
    const glide = this.legs?.saveGlide()
    return glide ? { glide } : this.legs !== null || undefined
  }

  /** @internal */
  restore(saved: SavedWalker = false): void {
    if (saved) this.findLegs()?.restoreGlide(saved === true ? undefined : saved.glide)
    else this.release()
  }

  private findLegs(): Legs | null {
    const object = this.subject.find()
    if (object === this.object) return this.legs
    this.release()
    this.object = object
    this.legs = object && new Legs(object, this.engine, this.bodies)
    this.legs?.character?.configure(this.options)
    return this.legs
  }

  private turn({ x, z }: Vector3, step: number): void {
    const most = this.settings.turnSpeed * step
    if (most === 0 || (x === 0 && z === 0)) return
    const { quaternion, rotation } = this.object!
    const yaw = 2 * atan2(quaternion.y, quaternion.w)
    const wanted = this.options.front === '-z' ? atan2(-x, -z) : atan2(x, z)
    const left = MathUtils.euclideanModulo(wanted - yaw + Math.PI, 2 * Math.PI) - Math.PI
    rotation.set(0, wanted - left + MathUtils.clamp(left, -most, most), 0)
  }
}

/** Gives a loaded walker its capsule, in time for physics to restore it. */
class SavedWalkers {
  constructor(engine: Engine) {
    engine.system(SavedState).addHolding({
      key: 'walker',
      type: ThirdPersonWalker,
      order: RestoreOrder.physics - 2,
      shape: savedWalker,
      save: (walker) => walker.save(),
      restore: (walker, saved) => walker.restore(saved),
    })
  }
}
