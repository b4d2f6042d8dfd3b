import type { Object3D } from 'three'
import type { BodyOptions, BodyProps, BodyShape, Rig } from '../contracts/bodies.js'
import type { DrawnNode } from '../render/drawn-node.js'
import type { NodeWatcher } from '../scene/node.js'
import { ActorBody } from './actor-body.js'
import { readBodyOptions } from './body-settings.js'
import { carrierOf, digestOf, piecesOf, type Carrier } from './carrier.js'
import type { Piece } from './fit-collider.js'
import type { Frame, Framed } from './frames.js'
import type { PhysicsWorld } from './physics-world.js'
import type { Space } from './space.js'

export type BodyKind = 'dynamic' | 'kinematic' | 'fixed'

/** Keeps the bodies of one actor, or of the copies in one `<Actors>`, in step with it. */
export class ActorRig implements Rig, Framed, NodeWatcher {
  readonly carrier: Carrier
  readonly space: Space
  readonly bodies: ActorBody[] = []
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
  private key = ''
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
    readonly order: number,
  ) {
    this.space = world.space
    this.carrier = carrierOf(node)
    node.watcher = this
  }

  get drawnShape(): string | undefined {
    return this.node.content?.shape
  }

  get shape(): BodyShape {
    const drawn = this.node.content?.shape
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
    const key = JSON.stringify([{ ...this.options, velocity: undefined }, this.node.static, !onCollide])
    if (key !== this.key) this.reshaped()
    this.key = key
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
    // A body inside another that moves is its own thing in the world, and is not dragged along.
    if (this.kind === 'dynamic' && this.started && hasBodyAbove(this.frame!.object))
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
    const { frames } = this.world
    if (carrier.parent !== this.frame?.object) {
      frames.leave(this, this.frame)
      this.frame = carrier.parent && frames.join(this, carrier.parent)
    }
    const count = this.frame && this.pieces.length > 0 ? carrier.count : 0
    if (count === 0 && carrier.count > 0) for (const body of bodies) body.remove()
    else for (const body of bodies.splice(count)) body.release()
    if (this.allStale) for (let index = 0; index < count; index++) this.bodyAt(index)!.push()
    else for (const index of stale) if (index < count) this.bodyAt(index)!.push()
    if (stale.size > 0) stale.clear()
    this.allStale = false
    this.jumped = false
    this.started = true
  }

  report(fault: string): void {
    this.space.engine.log.once('error', `${this.node.label} has ${fault}`)
  }

  release(): void {
    for (const body of this.bodies) body.release()
    this.world.frames.leave(this, this.frame)
    this.world.dismiss(this)
    if (this.node.watcher === this) this.node.watcher = null
  }
}

function hasBodyAbove(object: Object3D | null): boolean {
  for (let at = object; at; at = at.parent) {
    const { rig, getMatrixAt } = at as { rig?: ActorRig; getMatrixAt?: unknown }
    if (rig && rig.kind !== 'fixed' && !getMatrixAt) return true
  }
  return false
}
