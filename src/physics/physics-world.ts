import { Vector3, type Object3D } from 'three'
import type { Bodies, PusherGuide } from '../contracts/bodies.js'
import type { Engine } from '../kernel/engine.js'
import { Register } from '../memory/register.js'
import type { DrawnNode } from '../render/drawn-node.js'
import { readProp, reportTo, whole } from '../scene/prop-rules.js'
import { Roster } from '../scene/roster.js'
import { ActorRig, type BodyKind } from './actor-rig.js'
import { CapsuleCharacter } from './capsule-character.js'
import { CapsulePusher } from './capsule-pusher.js'
import { Followers } from './followers.js'
import { Frames } from './frames.js'
import { planGlides } from './glides.js'
import { PhysicsQueries } from './queries.js'
import type { Backend, RigidBodyDesc } from './rapier.js'
import { Space } from './space.js'
import { Suspension } from './suspension.js'
import { wakeBuried } from './wake-buried.js'

const MOST_SUBSTEPS = 32

/** Something with work to do on each side of a step: a trigger, a joint or a hand. */
export interface Member {
  beforeStep(step: number): void
  afterStep?(): void
  /** Takes what it has made out of the simulation, for a load. */
  withdraw?(): void
}

/** One `<Physics>`: the order of its tick, and the list of what is in it. */
export class PhysicsWorld implements Bodies {
  readonly space: Space
  readonly queries: PhysicsQueries
  readonly followers: Followers
  /** What each kind of actor's body is made from. Rapier copies them, so one serves for all. */
  readonly descs: Readonly<Record<BodyKind, RigidBodyDesc>>
  readonly frames = new Frames()
  readonly members = new Roster<Member>()
  readonly characters = new Roster<CapsuleCharacter>()
  readonly agents = new Set<Object3D>()
  private substeps = 1
  readonly rigs = new Register<ActorRig>()
  /** The rigs whose actors may be moved without notice. */
  private readonly watched = new Roster<ActorRig>()
  private stale: ActorRig[] = []
  readonly suspension: Suspension
  private created = 0
  /** Whether something that others may stand on is still loading. */
  private floorIsLoading = false
  /** Whether a floor may be behind a Suspense boundary of the game's own. Finding out is dear, so it is asked only when the first body, or a character, arrives. */
  private mayBeSuspended = false
  /** The gravity of the latest step. */
  readonly gravity = new Vector3(NaN)

  constructor(engine: Engine, backend: Backend) {
    this.space = new Space(engine, backend)
    this.queries = new PhysicsQueries(this.space, () => this.sync())
    this.followers = new Followers(backend.rapier)
    const { RigidBodyDesc } = backend.rapier
    this.descs = {
      dynamic: RigidBodyDesc.dynamic(),
      fixed: RigidBodyDesc.fixed(),
      kinematic: RigidBodyDesc.kinematicPositionBased(),
    }
    this.suspension = new Suspension(this.space, this.followers.all.items)
  }

  setSubsteps(substeps: number): void {
    const report = reportTo(this.space.engine.log, '<Physics>')
    this.substeps = readProp('substeps', substeps, whole(this.substeps, 1, MOST_SUBSTEPS), report)
  }

  createRig(actor: Object3D): ActorRig {
    const rig = new ActorRig(this, actor as DrawnNode, this.created++)
    this.rigs.add(rig)
    this.mayBeSuspended ||= this.rigs.size === 1
    return rig
  }

  createCharacter(object: Object3D): CapsuleCharacter {
    const character = new CapsuleCharacter(this, object)
    this.characters.add(character)
    this.mayBeSuspended = true
    return character
  }

  createPusher(object: Object3D & PusherGuide): CapsulePusher {
    const pusher = new CapsulePusher(this, object)
    this.members.add(pusher)
    this.agents.add(object)
    return pusher
  }

  /** Whether an object is a character or an agent. */
  walks(object: Object3D): boolean {
    const { items } = this.characters
    for (let i = 0; i < items.length; i++) if (items[i].object === object) return true
    return this.agents.has(object)
  }

  invalidate(rig: ActorRig): void {
    if (!rig.listed) this.stale.push(rig)
    rig.listed = true
  }

  dismiss(rig: ActorRig): void {
    this.rigs.delete(rig)
    this.watched.delete(rig)
  }

  /** Empties the simulation of all but plain bodies, for a load. */
  clear(): void {
    if (this.space.renew()) this.followers.clear()
    for (const member of this.members.items) member.withdraw?.()
    for (const character of this.characters.items) character.clear()
    this.frames.refresh()
    for (const rig of this.rigs) rig.clear()
    this.suspension.stopped.clear()
    this.space.forgetEvents()
    this.gravity.copy(this.space.world.gravity)
  }

  watches(rig: ActorRig): boolean {
    return this.watched.has(rig)
  }

  /** Decides whether a rig's actor must be looked at in every tick. */
  review(rig: ActorRig): void {
    if (rig.started && (!rig.node.static || rig.kind === 'kinematic' || !rig.node.content?.root)) this.watched.add(rig)
    else this.watched.delete(rig)
  }

  /** Brings the bodies up to date with their actors. */
  sync(): void {
    if (this.space.renew()) {
      this.followers.clear()
      for (const rig of this.rigs) rig.moved()
    }
    this.frames.refresh()
    const { items } = this.watched
    for (let i = 0; i < items.length; i++) items[i].inspect()
    this.floorIsLoading = false
    if (this.stale.length > 0) this.pushStale()
  }

  tick(step: number): void {
    const { space, substeps } = this
    const members = this.members.items
    const characters = this.characters.items
    this.sync()
    this.noticeGravity()
    for (let i = 0; i < characters.length; i++) characters[i].push()
    for (let i = 0; i < members.length; i++) members[i].beforeStep(step)
    this.stepWorld(step, substeps)
    this.followers.follow(space.world)
    this.mayBeSuspended &&= space.engine.host.isSuspended?.() ?? false
    const unsure = this.floorIsLoading || this.mayBeSuspended
    this.suspension.update(unsure)
    for (let i = 0; i < characters.length; i++) {
      const character = characters[i]
      const { feet, sweeper } = character.walk
      const waits =
        (this.floorIsLoading && !character.started) || (unsure && this.suspension.isOverNothing(feet, sweeper.self))
      if (!waits && !this.suspension.holdsBack(character.walk)) character.advance(step)
    }
    for (let i = 0; i < members.length; i++) members[i].afterStep?.()
    space.groups.warnOfSlips()
    space.dispatch()
  }

  private noticeGravity(): void {
    const { world } = this.space
    if (this.gravity.equals(world.gravity)) return
    this.gravity.copy(world.gravity)
    for (const raw of world.bodies.getAll()) if (raw.isSleeping()) raw.wakeUp()
  }

  private stepWorld(step: number, substeps: number): void {
    const { space } = this
    const glide = substeps > 1 ? planGlides(space) : undefined
    for (let i = 1; i <= substeps; i++) {
      glide?.(i / substeps)
      space.backend.step(step / substeps)
      const reads = space.afterSubstep
      let kept = 0
      for (let n = 0; n < reads.length; n++) if (reads[n].again()) reads[kept++] = reads[n]
      if (kept < reads.length) reads.length = kept
    }
    if (space.fresh.size === 0) return
    wakeBuried(space.world, space.fresh)
    // A cleared Set's old table keeps its colliders and leads to the next, all until a full collection.
    space.fresh = new Set()
  }

  private pushStale(): void {
    const stale = [...new Set(this.stale)]
      .filter((rig) => rig.listed && this.rigs.get(rig.id))
      .toSorted((a, b) => a.order - b.order)
    this.floorIsLoading = stale.filter((rig) => !rig.measure()).some((rig) => rig.kind !== 'dynamic')
    this.stale = []
    for (const rig of stale) {
      // One that is changing its model goes on in its old shape.
      const ready = rig.measure() && (rig.started || rig.kind !== 'dynamic' || !this.floorIsLoading)
      if (ready || rig.started) rig.push()
      rig.listed = !ready
      if (!ready) this.stale.push(rig)
      this.review(rig)
    }
  }
}
