import { Roster } from '../scene/roster.js'
import type { ActorBody } from './actor-body.js'
import { BODY_POSE, BodyPoses } from './body-poses.js'
import type { Rapier, RawBody, World } from './rapier.js'

/** While most bodies are awake, reading them all costs less than asking Rapier which. It is asked again after this many steps. */
const BUSY_STEPS = 30
/** Up to this many bodies are asked one by one whether they sleep. Rapier makes objects for each body that it lists as awake. */
const FEW = 64

/** Not a Map, whose outgrown tables would keep the actors of levels that have left. */
const FOLLOWER = Symbol('follower')

type Followed = RawBody & { [FOLLOWER]?: ActorBody }

/** The actors that dynamic bodies move. */
export class Followers {
  readonly all = new Roster<RawBody>()
  private readonly poses: BodyPoses
  private readonly raws: RawBody[] = []
  private readonly bodies: ActorBody[] = []
  private count = 0
  busyFor = 0

  constructor(rapier: Rapier) {
    this.poses = new BodyPoses(rapier)
  }

  /** Gives each actor the pose that a step has left its body in. */
  follow(world: World): void {
    this.count = 0
    const { items } = this.all
    if (this.busyFor-- > 0) for (let i = 0; i < items.length; i++) this.collect(items[i])
    else {
      if (items.length > FEW) world.forEachActiveRigidBody(this.collect)
      else for (let i = 0; i < items.length; i++) if (!items[i].isSleeping()) this.collect(items[i])
      this.busyFor = 2 * this.count > items.length ? BUSY_STEPS : 0
    }
    const { bodies, count } = this
    const poses = this.poses.read(world.bodies, this.raws, count)
    for (let i = 0; i < count; i++) bodies[i].follow(poses, i * BODY_POSE)
  }

  add(raw: Followed, body: ActorBody): void {
    raw[FOLLOWER] = body
    this.all.add(raw)
  }

  forget(raw: RawBody | null): void {
    if (!raw || !(FOLLOWER in raw)) return
    this.all.delete(raw)
    this.raws.length = this.bodies.length = 0
  }

  /** The world has been replaced, and its bodies are gone. */
  clear(): void {
    for (const raw of this.all.items.toReversed()) this.all.delete(raw)
  }

  private readonly collect = (raw: Followed): void => {
    const body = raw[FOLLOWER]
    if (!body) return
    this.raws[this.count] = raw
    this.bodies[this.count++] = body
  }
}
