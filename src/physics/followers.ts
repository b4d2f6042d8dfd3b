import type { ActorBody } from './actor-body.js'
import { BODY_POSE, BodyPoses } from './body-poses.js'
import type { Rapier, RawBody, World } from './rapier.js'

/** While most bodies are awake, reading them all costs less than asking Rapier which. It is asked again after this many steps. */
const BUSY_STEPS = 30
/** Up to this many bodies are asked one by one whether they sleep. Rapier makes objects for each body that it lists as awake. */
const FEW = 64

/** The actors that dynamic bodies move. */
export class Followers {
  readonly all = new Map<RawBody, ActorBody>()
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
    if (this.busyFor-- > 0) this.all.forEach(this.collect)
    else {
      if (this.all.size > FEW) world.forEachActiveRigidBody(this.collectAwake)
      else this.all.forEach(this.collectIfAwake)
      this.busyFor = 2 * this.count > this.all.size ? BUSY_STEPS : 0
    }
    const { bodies, count } = this
    const poses = this.poses.read(world.bodies, this.raws, count)
    for (let i = 0; i < count; i++) bodies[i].follow(poses, i * BODY_POSE)
  }

  forget(raw: RawBody | null): void {
    if (raw && this.all.delete(raw)) this.raws.length = this.bodies.length = 0
  }

  /** The world has been replaced, and its bodies are gone. */
  clear(): void {
    this.all.clear()
  }

  private readonly collect = (body: ActorBody | undefined, raw: RawBody): void => {
    if (!body) return
    this.raws[this.count] = raw
    this.bodies[this.count++] = body
  }

  private readonly collectIfAwake = (body: ActorBody, raw: RawBody): void => {
    if (!raw.isSleeping()) this.collect(body, raw)
  }

  private readonly collectAwake = (raw: RawBody): void => this.collect(this.all.get(raw), raw)
}
