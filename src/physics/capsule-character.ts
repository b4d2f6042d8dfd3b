import { Matrix4, Vector2, Vector3, type Object3D } from 'three'
import type { Body, Character, CharacterOptions } from '../contracts/bodies.js'
import type { Allocation } from '../memory/heap.js'
import { amount, fallbacks, positive, readProps, reportTo } from '../scene/prop-rules.js'
import { trueMatrix } from '../scene/true-matrix.js'
import { Bumper } from './bumper.js'
import { CharacterBody } from './character-body.js'
import { listenForContacts } from './contacts.js'
import type { Ledger } from './ledger.js'
import type { PhysicsWorld } from './physics-world.js'
import type { Collider, ColliderDesc, RawBody } from './rapier.js'
import type { SavedCharacter } from './saved-shapes.js'
import { SKIN } from './torso.js'
import { Walk } from './walk.js'

const RULES = {
  height: positive(1.8),
  radius: positive(0.3),
  crouchHeight: positive(1.1),
  stepHeight: amount(0.5),
  maxSlope: amount(0.87),
  jumpHeight: amount(1.1),
  pushForce: amount(400),
}
const BYTES = 768
/** A torso that is nearer the floor than this would meet it as a wall. In metres. */
const FLOOR_GAP = 0.05

const matrix = new Matrix4()
const vector = new Vector3()

/** Puts a walk in the physics world: as a kinematic capsule that bodies and triggers meet, and as its object's position. */
export class CapsuleCharacter implements Character {
  readonly walk: Walk
  started = false
  onCollide: CharacterOptions['onCollide']
  private readonly build = fallbacks(RULES)
  readonly handle: CharacterBody
  private readonly allocation: Allocation
  /** One for triggers, from the feet up, and one that bodies bounce off, from a step up. A solid foot would crush things into the floor. */
  private colliders: [sensed: Collider, solid: Collider] | null = null
  /** The radius and height that the collider has. */
  private readonly size = new Vector2()
  /** The position that it last gave its object. Any other is the game's teleport. */
  private readonly written = new Vector3(NaN)
  private jumped = false
  private readonly bumper: Bumper

  constructor(
    readonly world: PhysicsWorld,
    readonly object: Object3D,
  ) {
    this.bumper = new Bumper(world.space, this, this.build)
    this.walk = new Walk(world.space, object, this.build, ({ collider, point, normal }) =>
      this.bumper.bump(collider, point, normal),
    )
    this.handle = new CharacterBody(this)
    this.allocation = world.space.engine.heaps.open('physics').allocate('body', object.name || 'character', BYTES)
  }

  get wish(): Vector3 {
    return this.walk.wish
  }

  get wantsToCrouch(): boolean {
    return this.walk.wantsToCrouch
  }

  set wantsToCrouch(wanted: boolean) {
    this.walk.wantsToCrouch = wanted
  }

  get radius(): number {
    return this.build.radius
  }

  get grounded(): boolean {
    return this.walk.grounded
  }

  get crouching(): boolean {
    return this.walk.torso.height < this.build.height
  }

  get velocity(): Vector3 {
    return this.walk.velocity
  }

  get groundSpeed(): number {
    return this.walk.groundSpeed
  }

  get sag(): number {
    return this.walk.sag
  }

  get body(): Body {
    return this.handle
  }

  configure(options: CharacterOptions): void {
    const report = reportTo(this.world.space.engine.log, `The character "${this.object.name}"`)
    const build = Object.assign(this.build, readProps(RULES, options, report))
    const lowest = build.radius * 2 + FLOOR_GAP
    build.height = Math.max(build.height, lowest)
    build.crouchHeight = Math.max(build.crouchHeight, lowest)
    build.stepHeight = Math.max(build.stepHeight, FLOOR_GAP)
    this.onCollide = options.onCollide
    if (!this.started) this.walk.torso.height = this.build.height
  }

  jump(): void {
    this.walk.jump()
  }

  /** Takes up a move that the game has made to the object. */
  notice(): void {
    const { object, walk } = this
    if (object.position.equals(this.written)) return
    vector.copy(object.position).applyMatrix4(trueMatrix(object.parent, matrix))
    if (!Number.isFinite(vector.lengthSq())) return
    this.written.copy(object.position)
    walk.feet.copy(vector)
    walk.reset()
    this.jumped = true
  }

  /** Before the step: sends the capsule to where the character is. */
  push(): void {
    const { space } = this.world
    const { radius } = this.build
    const { height } = this.walk.torso
    if ('rig' in this.object && this.object.rig) {
      space.engine.log.once(
        'error',
        `The character "${this.object.name}" also has a body, which it walks into. Remove its body prop.`,
      )
    }
    this.notice()
    const raw = this.handle.raw ?? this.create()
    if (this.jumped) raw.setTranslation(this.walk.feet, true)
    else raw.setNextKinematicTranslation(this.walk.feet)
    this.jumped = false
    if (this.colliders && this.size.x === radius && this.size.y === height) return
    this.resize(raw, radius, height)
  }

  save(ledger: Ledger): SavedCharacter {
    const { walk, started, jumped, written } = this
    const { local, world } = walk.footing
    const under = ledger.refer(walk.footing.collider)
    return {
      walk: { ...walk.save(), ground: under && { collider: under, local: local.toArray(), world: world.toArray() } },
      started,
      jumped,
      written: Number.isNaN(written.x) ? null : written.toArray(),
      position: this.object.position.toArray(),
      size: this.size.toArray(),
      touched: this.bumper.save(ledger),
    }
  }

  clear(): void {
    this.world.space.removeBody(this.handle.made)
    this.walk.sweeper.self = undefined
    this.walk.reset()
    this.bumper.clear()
    this.written.setScalar(NaN)
  }

  /** After `clear`. With nothing saved, it starts from where its object is. */
  restore(saved: SavedCharacter | undefined, hadBody: boolean): void {
    if (!saved) return
    this.walk.restore(saved.walk)
    this.started = saved.started
    if (saved.written) this.written.fromArray(saved.written)
    // A node's position is saved with the node.
    if (!('snaps' in this.object)) this.object.position.fromArray(saved.position)
    this.size.fromArray(saved.size)
    if (hadBody && this.size.x > 0) {
      const raw = this.create()
      raw.setTranslation(this.walk.feet, true)
      this.resize(raw, this.size.x, this.size.y)
    }
    this.jumped = saved.jumped
  }

  /** Once every body is back. */
  restoreTouches(saved: SavedCharacter | undefined, ledger: Ledger): void {
    const { footing } = this.walk
    const ground = saved?.walk.ground
    footing.collider = (ground && ledger.collider(ground.collider)) ?? null
    if (ground) {
      footing.local.fromArray(ground.local)
      footing.world.fromArray(ground.world)
    }
    this.bumper.restore(saved?.touched ?? [], ledger)
  }

  private create(): RawBody {
    const { world, rapier } = this.world.space
    const raw = world.createRigidBody(rapier.RigidBodyDesc.kinematicPositionBased())
    this.handle.made = this.walk.sweeper.self = raw
    this.colliders = null
    this.jumped = true
    return raw
  }

  private resize(raw: RawBody, radius: number, height: number): void {
    const { space } = this.world
    this.size.set(radius, height)
    this.colliders ??= this.createColliders(raw)
    // Changing a shape in place, unlike a new collider, does not leave and enter the triggers that it is in.
    for (const [i, bottom] of [SKIN, this.build.stepHeight].entries()) {
      const halfHeight = Math.max((height - bottom) / 2 - radius, 0)
      this.colliders[i].setShape(new space.rapier.Capsule(halfHeight, radius))
      this.colliders[i].setTranslationWrtParent(vector.set(0, height - radius - halfHeight, 0))
    }
  }

  /** After the step, when platforms have moved and Rapier's queries know of every collider. */
  advance(step: number): void {
    const { object, walk } = this
    const speed = Math.max(-walk.velocity.y, 0)
    this.started = true
    walk.advance(step)
    this.bumper.tread(speed)
    this.written.copy(object.position.copy(walk.feet).applyMatrix4(trueMatrix(object.parent, matrix).invert()))
  }

  release(): void {
    this.allocation.free()
    this.world.space.removeBody(this.handle.made)
    this.world.characters.delete(this)
  }

  private createColliders(raw: RawBody): [Collider, Collider] {
    const { space } = this.world
    const { ColliderDesc, ActiveCollisionTypes: types } = space.rapier
    const desc = (): ColliderDesc => ColliderDesc.ball(1).setCollisionGroups(space.groups.encode({ group: 'player' }))
    const sensed = desc()
      .setSolverGroups(0)
      .setActiveCollisionTypes(types.KINEMATIC_FIXED | types.KINEMATIC_KINEMATIC)
    const colliders: [Collider, Collider] = [
      space.addCollider(sensed, raw, this.handle),
      space.addCollider(desc(), raw, this.handle),
    ]
    for (const collider of colliders)
      listenForContacts(space, collider, this.handle, (other) => this.bumper.feel(other, colliders))
    return colliders
  }
}
