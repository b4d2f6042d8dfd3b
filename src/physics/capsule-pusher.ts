import { Matrix4, Vector2, Vector3, type Object3D } from 'three'
import type { Collision, Pusher, PusherGuide } from '../contracts/bodies.js'
import type { Allocation } from '../memory/heap.js'
import type { SceneNode } from '../scene/node.js'
import { trueMatrix } from '../scene/true-matrix.js'
import { BodyHandle } from './body-handle.js'
import { listenForContacts } from './contacts.js'
import type { Member, PhysicsWorld } from './physics-world.js'
import type { Collider, ColliderDesc, RawBody } from './rapier.js'
import type { SavedPusher } from './saved-shapes.js'
import { SKIN } from './torso.js'

const BYTES = 768
/** After this long against a character, it lets the character through. In seconds. */
const PATIENCE = 0.5
/** A character this near is touching. In metres. */
const TOUCHING = 0.1
/** A character this far inside has nowhere to go. As a share of both radii. */
const PINNED = 0.35

const matrix = new Matrix4()
const offset = new Vector3()

/** A kinematic capsule that follows an agent. */
export class CapsulePusher extends BodyHandle implements Pusher, Member {
  private made: RawBody | null = null
  private colliders: [sensed: Collider, solid: Collider] | null = null
  private readonly allocation: Allocation
  private readonly size = new Vector2()
  private readonly sent = new Vector3()
  private snaps = -1
  /** Seconds for which it has touched a character. */
  private pressed = 0
  private yielding = false

  constructor(
    private readonly world: PhysicsWorld,
    private readonly guide: Object3D & PusherGuide & Partial<Pick<SceneNode, 'teleport'>>,
  ) {
    super(guide)
    this.allocation = world.space.engine.heaps.open('physics').allocate('body', guide.name || 'agent', BYTES)
  }

  get raw(): RawBody | null {
    return this.world.space.alive(this.made)
  }

  get solid(): Collider | undefined {
    return this.colliders?.[1]
  }

  beforeStep(step: number): void {
    const { guide, size } = this
    const raw = this.raw ?? this.create()
    if (guide.snaps !== this.snaps) raw.setTranslation(guide.feet, true)
    else if (!guide.feet.equals(this.sent)) raw.setNextKinematicTranslation(guide.feet)
    this.snaps = guide.snaps
    this.sent.copy(guide.feet)
    if (size.x !== guide.radius || size.y !== guide.height) this.resize(guide.radius, guide.height)
    this.giveWay(step)
  }

  override collided(collision: Collision): void {
    this.world.space.announce(`onCollide of the agent "${this.guide.name}"`, () => this.guide.collided(collision))
  }

  release(): void {
    this.allocation.free()
    this.world.space.removeBody(this.made)
    this.world.members.delete(this)
    this.world.agents.delete(this.guide)
    this.end()
  }

  save(): SavedPusher {
    const { pressed, yielding } = this
    return {
      sent: this.sent.toArray(),
      size: this.size.toArray(),
      snapped: this.guide.snaps !== this.snaps,
      pressed,
      yielding,
    }
  }

  withdraw(): void {
    this.world.space.removeBody(this.made)
    this.pressed = 0
  }

  /** After `withdraw`, and after its agent is restored. With nothing saved, the next step makes it. */
  restore(saved: SavedPusher | undefined): void {
    if (!saved) return
    this.create().setTranslation(this.sent.fromArray(saved.sent), true)
    this.resize(saved.size[0], saved.size[1])
    this.snaps = saved.snapped ? -1 : this.guide.snaps
    this.pressed = saved.pressed
    this.letThrough(saved.yielding)
  }

  protected override moveTo(position: Vector3): void {
    this.guide.teleport?.(position.applyMatrix4(trueMatrix(this.guide.parent, matrix).invert()))
  }

  private create(): RawBody {
    const { space } = this.world
    const { ColliderDesc, RigidBodyDesc, ActiveCollisionTypes: types } = space.rapier
    const raw = (this.made = space.world.createRigidBody(RigidBodyDesc.kinematicPositionBased()))
    const desc = (): ColliderDesc => ColliderDesc.ball(1).setCollisionGroups(space.groups.encode({ group: 'agent' }))
    const sensed = desc().setSolverGroups(0).setActiveCollisionTypes(types.KINEMATIC_FIXED)
    this.colliders = [space.addCollider(sensed, raw, this), space.addCollider(desc(), raw, this)]
    listenForContacts(space, this.colliders[1], this)
    this.size.set(0, 0)
    this.snaps = -1
    this.yielding = false
    this.begin(raw)
    return raw
  }

  private resize(radius: number, height: number): void {
    this.size.set(radius, height)
    const { Capsule, Cylinder } = this.world.space.rapier
    const [sensed, solid] = this.colliders!
    const half = Math.max(height - SKIN, SKIN) / 2
    sensed.setShape(new Capsule(Math.max(half - radius, 0), radius))
    // A round foot would press a low crate into the floor, instead of along it.
    solid.setShape(new Cylinder(half, radius))
    for (const collider of this.colliders!) collider.setTranslationWrtParent(offset.set(0, SKIN + half, 0))
  }

  /** Nothing stops an agent, so it would carry the player off, pin it to a wall, or shut it in a dead end. */
  private giveWay(step: number): void {
    const { feet, radius, height } = this.guide
    const characters = this.world.characters.items
    let touching = false
    let pinned = false
    for (let i = 0; i < characters.length; i++) {
      const { walk, radius: other } = characters[i]
      offset.subVectors(walk.feet, feet)
      if (offset.y > height - TOUCHING || offset.y < -walk.torso.height) continue
      const gap = Math.sqrt(offset.x * offset.x + offset.z * offset.z) - radius - other
      touching ||= gap < TOUCHING
      pinned ||= gap < -PINNED * (radius + other)
    }
    this.pressed = touching ? this.pressed + step : 0
    const yielding = touching && (this.yielding || pinned || this.pressed > PATIENCE)
    if (yielding !== this.yielding) this.letThrough(yielding)
  }

  private letThrough(yielding: boolean): void {
    this.yielding = yielding
    const groups = this.world.space.groups.encode({ group: 'agent', ignores: yielding ? ['player'] : [] })
    for (const collider of this.colliders!) collider.setCollisionGroups(groups)
  }
}
