import { Matrix4, Vector3 } from 'three'
import type { Collision } from '../contracts/bodies.js'
import { Rays } from '../contracts/rays.js'
import type { Identities } from '../contracts/saved.js'
import { describe } from '../formats/describe.js'
import type { Engine } from '../kernel/engine.js'
import { readPoint } from '../math/point.js'
import { SceneNode } from '../scene/node.js'
import { Settings, within } from '../scene/prop-rules.js'
import { trueMatrix } from '../scene/true-matrix.js'
import { AGENT_RULES, isGoal, plainGoal, sameGoal } from './agent-options.js'
import type { NavAgentOptions, NavAgentState, NavGoal, PlainGoal } from './agent-options.js'
import { Eyes } from './eyes.js'
import type { Goal, Walker } from './ground.js'
import { Mind } from './mind.js'
import type { Troop } from './navigation.js'
import { OpenFloor } from './open-floor.js'
import { AGENT, type SavedAgent } from './saved-agents.js'
import { lookRound, turnTowards } from './turning.js'

type Callback = 'onArrive' | 'onBlocked' | 'onCatch' | 'onStateChange'

const GOAL_ADVICE = "Give a node's id, or a place as three finite numbers."

const matrix = new Matrix4()
const vector = new Vector3()

/** What a `<NavAgent>` is in the scene, and what its `ref` gives. Its origin is its feet, and it faces +Z. */
export class NavAgentObject extends SceneNode {
  override readonly component: string = 'NavAgent'
  turnSpeed = 8
  radius = 0.3
  height = 1.8
  waitTime = 0
  /** Null for the same as `speed`. */
  chaseSpeed: number | null = null
  stopDistance = 1
  lookTime = 2
  /** How fast it moved over its ground in the latest tick, along the world's axes, in metres per second. */
  readonly velocity: Readonly<Vector3> = new Vector3()
  /** @internal Its origin in the world. */
  readonly feet = new Vector3()
  /** @internal Null while it is on no ground. */
  walker: Walker | null = null
  /** @internal */
  readonly eyes = new Eyes()
  /** @internal */
  readonly mind = new Mind(this)
  private pace = 1.5
  private current: NavAgentState = 'idle'
  private options: NavAgentOptions & { position?: unknown } = {}
  private to: PlainGoal | null = null
  private engine!: Engine
  private floor: OpenFloor | undefined
  private troop: Troop | null = null
  private readonly settings = new Settings(AGENT_RULES)
  /** The position that it last gave itself. Any other is the game's teleport. */
  private readonly written = new Vector3(NaN)

  /** In metres per second. */
  get speed(): number {
    return this.pace
  }

  set speed(speed: number) {
    if (within(speed, 0)) this.pace = speed
    else this.complain(`was given the speed ${describe(speed)}. Give a number of 0 or more.`)
  }

  get state(): NavAgentState {
    return this.current
  }

  /** The id of the node that it stands on or last passed. Undefined on a mesh, and until its graph has loaded. */
  get occupiedNode(): number | undefined {
    return this.walker?.occupiedNode
  }

  /** Sends it to a node, or to a place in the world: on a graph, the closest node. A patrol goes on afterwards. */
  moveTo(goal: NavGoal): void {
    if (!isGoal(goal)) return this.complain(`was sent to ${describe(goal)}. ${GOAL_ADVICE}`)
    if (typeof goal === 'number') return this.mind.setErrand(goal)
    this.mind.setErrand(plainGoal(readPoint(goal, vector).applyMatrix4(trueMatrix(this.parent, matrix).invert())))
  }

  /** Drops its goal and stands where it is. It neither patrols nor chases until `resume()` or its next order. */
  interrupt(): void {
    this.mind.halt()
    this.walker?.stop()
  }

  /** Takes up its patrol and its chase again, after `interrupt()`. */
  resume(): void {
    this.mind.memory.halted = false
  }

  /** @internal Goals are compared by value, so that a render does not restart them. */
  configure(options: NavAgentOptions & { position?: unknown }, engine: Engine): void {
    const { mind, eyes } = this
    this.engine = engine
    this.options = options
    this.settings.apply(this, options, engine.log)
    eyes.scope = this.scope
    eyes.configure(options.sight, engine, `${this.label} has sight.`)
    const patrol = this.readPatrol(options.patrol ?? [])
    if (patrol.length !== mind.patrol.length || patrol.some((goal, i) => !sameGoal(goal, mind.patrol[i]))) {
      mind.setPatrol(patrol)
    }
    const to = isGoal(options.to) ? plainGoal(options.to) : null
    if (to === null && (options.to ?? null) !== null) this.complain(`has to ${describe(options.to)}. ${GOAL_ADVICE}`)
    // Taking the prop away must not undo a later moveTo.
    const isOverruled = to === null && !sameGoal(mind.memory.errand ?? this.to, this.to)
    if (!sameGoal(to, this.to) && !isOverruled) mind.setErrand(to)
    this.to = to
    const chase = options.chase || null
    if (typeof chase !== 'string' && typeof chase !== 'object') {
      this.complain(`has chase ${describe(chase)}. Give an actor's name, an object or a ref.`)
    } else if (chase !== eyes.wanted) {
      eyes.wanted = chase
      this.resume()
      if (!chase && mind.memory.mode !== 'routine') mind.giveUp()
    }
  }

  /** @internal It keeps its goals in its parent's space, and its ground takes them in the world's. */
  inWorld(goal: PlainGoal): Goal {
    return typeof goal === 'number' ? goal : new Vector3().fromArray(goal).applyMatrix4(trueMatrix(this.parent, matrix))
  }

  /** @internal Steps onto a ground, until the result is called. */
  join(troop: Troop): () => void {
    const { mind, radius, height, speed } = this
    const isNew = Number.isNaN(this.written.x)
    const start = isNew && this.options.position === undefined ? mind.patrol.at(0) : undefined
    const goal = start === undefined ? undefined : this.inWorld(start)
    const walker = troop.ground.join(typeof goal === 'object' ? goal : this.locate(), { speed, radius, height })
    this.walker = walker
    this.troop = troop
    walker.onPlaced = () => {
      troop.space.forget()
      this.keepUp(walker)
      this.snap()
    }
    walker.onPlaced()
    walker.isOpen = (from, to) => {
      const rays = this.engine.systems.find(Rays)
      return !!rays && (this.floor ??= new OpenFloor()).test(rays, walker.build, from, to, this.eyes.target)
    }
    if (goal !== undefined) walker.startAt?.(goal)
    if (goal !== undefined) mind.memory.stop = 1 % mind.patrol.length
    troop.agents.add(this)
    return () => {
      troop.agents.delete(this)
      this.walker?.leave()
      this.walker = this.troop = null
    }
  }

  /** @internal */
  save(ids: Identities): SavedAgent {
    return {
      ...AGENT.read(this),
      state: this.current,
      mind: this.mind.save(),
      eyes: this.eyes.save(ids),
      speed: this.pace === this.givenSpeed ? undefined : this.pace,
      teleported: !this.position.equals(this.written),
    }
  }

  /** @internal One that the save does not know begins again. */
  restore(saved: SavedAgent | undefined, ids: Identities): void {
    const { mind, troop } = this
    mind.restore(saved?.mind)
    this.eyes.restore(saved?.eyes, ids)
    this.pace = saved?.speed ?? this.givenSpeed
    if (saved) {
      AGENT.write(this, saved)
      this.written.copy(this.position)
      if (saved.teleported) this.written.y++
    } else if (troop) {
      mind.setErrand(this.to)
      this.written.x = NaN
      this.walker?.leave()
      this.join(troop)
    }
    this.become(saved?.state ?? 'idle')
  }

  /** @internal */
  become(state: NavAgentState): void {
    const before = this.current
    this.current = state
    if (state !== before) this.tell('onStateChange', state, before)
  }

  /** @internal Begins its tick. Returns whether its eyes have a ray to cast. */
  glance(): boolean {
    if (!this.position.equals(this.written) && Number.isFinite(this.position.lengthSq())) {
      this.written.copy(this.position)
      this.walker!.teleport(this.locate())
      this.snap()
    }
    const { eyes } = this
    const quarry = eyes.target
    const hasRay = eyes.glance(this)
    if (eyes.target && eyes.target !== quarry) this.mind.memory.caught = false
    return hasRay
  }

  /** @internal */
  think(step: number): void {
    const { build } = this.walker!
    this.mind.think(this.walker!, step)
    build.speed = this.pace
    if (this.chaseSpeed !== null && this.mind.hunting) build.speed = this.chaseSpeed
    build.radius = this.radius
    build.height = this.height
  }

  /** @internal Ends its tick, after its walker has moved. */
  follow(step: number): void {
    const { mind, current } = this
    const walker = this.walker!
    this.keepUp(walker)
    if (mind.review(walker) && walker.carryOn && this.position.equals(this.written)) {
      walker.carryOn()
      mind.memory.walked = !this.feet.equals(walker.position)
      this.keepUp(walker)
    }
    this.current = mind.stateOf(walker, current)
    this.turn(step)
    if (this.current !== current) this.tell('onStateChange', this.current, current)
  }

  /** @internal */
  collided(collision: Collision): void {
    if (this.stage) this.options.onCollide?.(collision)
  }

  /** @internal Calls the game back. What that throws must not stop the other agents. */
  tell<Name extends Callback>(name: Name, ...values: Parameters<NonNullable<NavAgentOptions[Name]>>): void {
    try {
      ;(this.options[name] as ((...given: typeof values) => void) | undefined)?.(...values)
    } catch (error) {
      this.engine.log.error(`${name} of ${this.label} threw`, error)
    }
  }

  /** @internal */
  complain(fault: string): void {
    this.engine.log.once('error', `${this.label} ${fault}`)
  }

  private get givenSpeed(): number {
    return (AGENT_RULES.speed.read(this.options.speed) ?? AGENT_RULES.speed.fallback) as number
  }

  private readPatrol(patrol: readonly NavGoal[]): PlainGoal[] {
    if (Array.isArray(patrol) && patrol.every(isGoal)) return patrol.map(plainGoal)
    this.complain(`has patrol ${describe(patrol)}. Give an array of nodes' ids, or of places as three finite numbers.`)
    return []
  }

  private locate(): Vector3 {
    return this.feet.setFromMatrixPosition(trueMatrix(this, matrix))
  }

  private keepUp(walker: Walker): void {
    // A callback has teleported it in this very tick, which the next one takes up.
    if (!Number.isNaN(this.written.x) && !this.position.equals(this.written) && Number.isFinite(this.position.x)) return
    this.feet.copy(walker.position)
    this.velocity.copy(walker.velocity)
    this.written.copy(this.position.copy(this.feet).applyMatrix4(this.troop!.space.into(this.parent)))
  }

  private turn(step: number): void {
    const { current, lookTime } = this
    const { timer, lastSeen } = this.mind.memory
    if (current === 'looking') {
      if (this.turnSpeed > 0 && timer > step) lookRound(this, timer / lookTime, (timer - step) / lookTime)
      return
    }
    const stares = current === 'caught' || current === 'watching'
    const way = stares ? vector.fromArray(lastSeen).sub(this.feet) : this.velocity
    turnTowards(this, way, this.troop!.space.into(this.parent), step)
  }
}
