import { Group, type Object3D } from 'three'
import type { Engine } from '../kernel/engine.js'
import { BodyHandle } from './body-handle.js'
import type { Listener, Pair } from './contacts.js'
import { Groups } from './groups.js'
import { Maker } from './maker.js'
import type { Backend, Collider, ColliderDesc, Rapier, RawBody, World } from './rapier.js'

/** The handle of a plain `<RigidBody>`, whose life is r3f-rapier's business. */
export class PlainBody extends BodyHandle {
  constructor(
    object: Object3D,
    private readonly space: Space,
    private readonly given: RawBody | null,
  ) {
    super(object)
    this.end()
  }

  get raw(): RawBody | null {
    return this.space.alive(this.given)
  }
}

/** Not a WeakMap, whose values outlive every collection of young garbage, and with them the whole of a level that has left. */
const OWNER = Symbol('owner')

type Owned = (Collider | RawBody) & { [OWNER]?: BodyHandle }

/** The Rapier world, and who owns what in it. */
export class Space {
  readonly rapier: Rapier
  readonly groups: Groups
  readonly maker: Maker
  /** Colliders made or moved since the last step. Rapier's own queries do not find them until it has run. */
  fresh = new Set<Collider>()
  /** Rises when r3f-rapier replaces its world, as it does under StrictMode, and all that was in it is gone. */
  generation = 0
  /** Contacts to read, which wait until Rapier has left its own callbacks. */
  readonly afterSubstep: Pair[] = []
  /** The colliders whose new touches are reported. */
  readonly listeners = new Map<Collider, Listener>()
  private bodies: World['bodies'] | undefined
  private closed = false
  private readonly events: (() => void)[] = []

  constructor(
    readonly engine: Engine,
    readonly backend: Backend,
  ) {
    this.rapier = backend.rapier
    this.maker = new Maker(backend.rapier)
    this.groups = new Groups(engine)
  }

  get world(): World {
    return this.backend.world
  }

  get open(): boolean {
    return !this.closed
  }

  /** Notices a replaced world. Returns whether it was. */
  renew(): boolean {
    const { bodies } = this.world
    if (bodies === this.bodies) return false
    this.bodies = bodies
    this.generation++
    this.fresh.clear()
    this.listeners.clear()
    return true
  }

  /** The body, if it is still in a world that still exists. */
  alive(raw: RawBody | null): RawBody | null {
    // A freed set has lost its `raw`.
    return raw && !this.closed && this.bodies?.raw && this.bodies.get(raw.handle) === raw ? raw : null
  }

  addCollider(desc: ColliderDesc, raw: RawBody, owner?: BodyHandle): Collider {
    const collider = this.maker.collider(this.world, desc, raw)
    if (owner) (collider as Owned)[OWNER] = (raw as Owned)[OWNER] = owner
    this.fresh.add(collider)
    return collider
  }

  removeCollider(collider: Collider): void {
    this.forget(collider)
    this.world.removeCollider(collider, true)
  }

  /** Rapier removes the body's joints with it. */
  removeBody(raw: RawBody | null): void {
    if (!raw || !this.alive(raw)) return
    for (let i = raw.numColliders() - 1; i >= 0; i--) this.forget(raw.collider(i))
    this.world.removeRigidBody(raw)
  }

  /** Rapier wakes nothing when a fixed body moves or changes, which would leave a crate asleep in the air. */
  wakeNeighbours(collider: Collider): void {
    const neighbours: Collider[] = []
    this.world.contactPairsWith(collider, (other) => void (other && neighbours.push(other)))
    for (const other of neighbours) other.parent()?.wakeUp()
  }

  ownerOf(collider: Collider): BodyHandle {
    const raw = collider.parent()
    const owned: Owned = OWNER in collider ? collider : (raw ?? collider)
    return (owned[OWNER] ??= new PlainBody(this.backend.objectOf(collider) ?? new Group(), this, raw))
  }

  /** Keeps a call to the game's code until the step is over: Rapier cannot be entered from inside its own callbacks. */
  announce(what: string, call: () => void): void {
    this.events.push(() => {
      try {
        call()
      } catch (error) {
        this.engine.log.error(`${what} threw`, error)
      }
    })
  }

  dispatch(): void {
    if (this.events.length > 0) for (const event of this.events.splice(0)) event()
  }

  forgetEvents(): void {
    this.events.length = this.afterSubstep.length = 0
  }

  /** r3f-rapier is about to free the world. */
  close(): void {
    this.closed = true
  }

  private forget(collider: Collider): void {
    this.backend.listen(collider.handle)
    this.fresh.delete(collider)
    this.listeners.delete(collider)
  }
}
