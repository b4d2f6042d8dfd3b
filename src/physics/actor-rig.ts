import { Matrix4, type Object3D } from 'three'
import type { BodyOptions, BodyProps, BodyShape, Rig } from '../contracts/bodies.js'
import { listMatrix } from '../math/list-matrix.js'
import type { Allocation } from '../memory/heap.js'
import type { DrawnNode } from '../render/drawn-node.js'
import type { Shape } from '../render/shapes.js'
import type { NodeWatcher } from '../scene/node.js'
import { trueMatrix } from '../scene/true-matrix.js'
import { ActorBody } from './actor-body.js'
import { motionOf } from './body-handle.js'
import { readBodyOptions } from './body-settings.js'
import { carrierOf, digestOf, piecesOf, type Carrier } from './carrier.js'
import type { Piece } from './fit-collider.js'
import type { Frame, Framed } from './frames.js'
import type { PhysicsWorld } from './physics-world.js'
import type { BodyCall, ExactRig } from './saved-shapes.js'
import type { Space } from './space.js'
import { Stretches } from './stretches.js'

export type BodyKind = 'dynamic' | 'kinematic' | 'fixed'

/** Keeps the bodies of one actor, or of the copies in one `<Actors>`, in step with it. */
export class ActorRig implements Rig, Framed, NodeWatcher {
  readonly id: number
  readonly carrier: Carrier
  readonly space: Space
  readonly bodies: ActorBody[] = []
  readonly stretches = new Stretches()
  options: BodyOptions = {}
  onCollide: BodyProps['onCollide']
  frame: Frame | null = null
  pieces: readonly Piece[] = []
  /** Rises when the colliders must be made again. */
  revision = 0
  /** Whether the latest move was a teleport, which must not sweep a kinematic body through what lies between. */
  jumped = false
  /** Whether it has been simulated yet. */
  started = false
  /** Whether the world has it on the list to bring up to date. */
  listed = false
  /** About how much of Rapier's memory its bodies take. The heap has one entry for them all. */
  bytes = 0
  private allocation: Allocation | undefined
  private key = ''
  private configuredKind: BodyKind | undefined
  private measured = false
  /** Whether it is sized from the actor's children, and what they were then. */
  private composite = false
  private digest = 0
  /** The copies that have changed, unless all have. */
  private readonly stale = new Set<number>()
  private allStale = true

  constructor(
    readonly world: PhysicsWorld,
    readonly node: DrawnNode,
    /** Bodies are made in this order, whatever order their files arrive in. */
    public order: number,
  ) {
    this.id = order
    this.space = world.space
    this.carrier = carrierOf(node)
    node.watcher = this
  }

  get drawnShape(): Shape | undefined {
    return this.node.content?.look.shape
  }

  get shape(): BodyShape {
    const drawn = this.drawnShape
    return this.options.shape ?? (drawn === 'plane' ? 'box' : drawn) ?? 'hull'
  }

  get kind(): BodyKind {
    if (this.options.kinematic) return 'kinematic'
    return this.node.static || this.options.shape === 'world' ? 'fixed' : 'dynamic'
  }

  /** What cannot be changed on a body once it is made. */
  get make(): string {
    return this.options.canSleep === false ? `${this.kind}, awake` : this.kind
  }

  configure({ body, onCollide }: BodyProps): void {
    this.onCollide = onCollide
    this.options = readBodyOptions(body, (fault) => this.report(fault))
    if (this.options.velocity && this.options.kinematic)
      this.report('body.velocity, which moves only a dynamic body. Move a kinematic actor in a tick.')
    const key = JSON.stringify([{ ...this.options, velocity: undefined }, this.node.static, !onCollide])
    if (key !== this.key) this.reshaped()
    this.key = key
    if (this.kind !== this.configuredKind) for (const each of this.bodies) each.retire()
    this.configuredKind = this.kind
    this.account()
  }

  bodyAt(index: number): ActorBody | undefined {
    if (!(index >= 0 && index < this.carrier.count)) return undefined
    while (this.bodies.length <= index) this.bodies.push(new ActorBody(this, this.bodies.length))
    return this.bodies[index]
  }

  moved(index?: number, jumped = false): void {
    if (index === undefined) this.allStale = true
    else this.stale.add(index)
    this.jumped ||= jumped
    this.world.invalidate(this)
  }

  reshaped(): void {
    this.measured = false
    this.moved()
  }

  /** Looks for the changes that nothing announces. */
  inspect(): void {
    if (this.carrier.edited()) this.moved()
    if (this.composite && digestOf(this.node) !== this.digest) this.reshaped()
  }

  frameMoved(): void {
    // A body inside another that moves is its own thing in the world, and is not dragged along, except by the editor.
    if (this.kind === 'dynamic' && this.started && !this.space.engine.editing && hasBodyAbove(this.frame!.object))
      for (const body of this.bodies) body.pullAgain()
    else this.moved()
  }

  /** Finds the meshes to size the colliders from. Returns false while they are loading. */
  measure(): boolean {
    if (this.measured) return true
    const pieces = piecesOf(this.node)
    if (!pieces) return false
    if (pieces.length === 0)
      this.report('a body, but nothing to size it from. Give it a shape, a model or a mesh; visible={false} hides it.')
    this.pieces = pieces
    this.composite = !this.node.content?.root
    if (this.composite) this.digest = digestOf(this.node)
    this.revision++
    return (this.measured = true)
  }

  /** Brings the bodies up to date with the actor. */
  push(): void {
    const { carrier, bodies, stale } = this
    const count = this.enterFrame()
    if (count === 0 && carrier.count > 0) for (const body of bodies) body.remove()
    else for (const body of bodies.splice(count)) body.release()
    if (this.allStale) for (let index = 0; index < count; index++) this.bodyAt(index)!.push()
    else for (const index of stale) if (index < count) this.bodyAt(index)!.push()
    if (stale.size > 0) stale.clear()
    this.allStale = false
    this.jumped = false
    this.started = true
    this.account()
  }

  /** For each body, the calls that would bring a new one to its state. */
  saveCalls(): Record<string, BodyCall[]> | undefined {
    const calls = this.bodies.flatMap(({ raw, waiting }, copy) => {
      const own = raw?.isDynamic() ? [motionOf(raw)] : waiting
      return own ? [[copy, own.slice()] as const] : []
    })
    return calls.length > 0 ? Object.fromEntries(calls) : undefined
  }

  restoreCalls(calls: Record<string, BodyCall[]> = {}): void {
    for (const body of this.bodies) body.waiting = null
    if (this.kind === 'dynamic') this.clear()
    for (const [copy, own] of Object.entries(calls)) {
      const body = this.bodyAt(Number(copy))
      if (body && !body.raw) body.waiting = [...own]
    }
  }

  save(id: string): ExactRig {
    const { node, frame, started } = this
    const bodies = this.bodies.flatMap((body, copy) => (body.raw ? [[copy, body.save()] as const] : []))
    const edited = this.world.watches(this) && this.carrier.edited()
    const shape =
      !this.measured ||
      (this.composite && digestOf(node) !== this.digest) ||
      this.bodies.some((body) => body.raw && body.outdated)
    const stale = { all: this.allStale || edited || shape, copies: [...this.stale], jumped: this.jumped, shape }
    return {
      id,
      started,
      stale: this.listed || edited || shape ? stale : undefined,
      frame:
        frame && !trueMatrix(frame.object, new Matrix4()).equals(frame.toWorld) ? listMatrix(frame.toWorld) : undefined,
      bodies: Object.fromEntries(bodies),
    }
  }

  /** Takes its bodies out of the simulation, to be made again by the next `push`. */
  clear(): void {
    for (const body of this.bodies) body.remove()
    this.account()
    this.moved(undefined, true)
  }

  /** After `clear`, makes the bodies that a saved game had, or all of them if that is not known. */
  rebuild(saved: ExactRig | undefined): void {
    const { bodies } = this
    this.started = (saved?.started ?? true) && this.measure()
    if (!this.started) return
    const count = this.enterFrame()
    for (const body of bodies.splice(this.carrier.count)) body.release()
    const copies = saved ? Object.keys(saved.bodies).map(Number) : Array.from({ length: count }, (_, copy) => copy)
    for (const copy of copies) {
      if (copy < count) this.bodyAt(copy)!.push()
      else if (count === this.carrier.count && copy === bodies.length) {
        bodies.push(new ActorBody(this, copy))
        bodies[copy].linger()
      }
    }
    this.account()
  }

  /** After `rebuild`, takes up what the saved game had noticed of its actor, and what it had yet to. */
  resume({ stale, frame, bodies }: ExactRig, order: number): void {
    this.order = order
    for (const [copy, body] of Object.entries(bodies)) this.bodies[Number(copy)]?.resume(body)
    if (frame) this.frame?.set(new Matrix4().fromArray(frame))
    if (!this.started) return
    this.allStale = stale?.all ?? false
    this.jumped = stale?.jumped ?? false
    this.stale.clear()
    for (const copy of stale?.copies ?? []) this.stale.add(copy)
    if (stale?.shape) this.measured = false
    this.listed = stale !== undefined
  }

  report(fault: string): void {
    this.space.engine.log.once('error', `${this.node.label} has ${fault}`)
  }

  release(): void {
    for (const body of this.bodies.splice(0)) body.release()
    this.account()
    this.world.frames.leave(this, this.frame)
    this.world.dismiss(this)
    if (this.node.watcher === this) this.node.watcher = null
  }

  private account(): void {
    const { bytes, node, allocation } = this
    const name = node.name || this.shape
    if (allocation ? bytes === allocation.bytes && name === allocation.name : bytes === 0) return
    allocation?.free()
    this.allocation =
      bytes > 0 ? this.space.engine.heaps.within(node.scope, 'physics').allocate('body', name, bytes) : undefined
  }

  /** Returns how many bodies it has there. */
  private enterFrame(): number {
    const { carrier } = this
    const { frames } = this.world
    if (carrier.parent !== this.frame?.object) {
      frames.leave(this, this.frame)
      this.frame = carrier.parent && frames.join(this, carrier.parent)
    }
    return this.frame && this.pieces.length > 0 ? carrier.count : 0
  }
}

function hasBodyAbove(object: Object3D | null): boolean {
  for (let at = object; at; at = at.parent) {
    const { rig, getMatrixAt } = at as { rig?: ActorRig; getMatrixAt?: unknown }
    if (rig && rig.kind !== 'fixed' && !getMatrixAt) return true
  }
  return false
}
