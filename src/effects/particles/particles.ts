import { Group } from 'three'
import type { Engine } from '../../kernel/engine.js'
import { Priority } from '../../kernel/task.js'
import { Shared, type Lease } from '../../memory/shared.js'
import { Roster } from '../../scene/roster.js'
import type { EmitterObject } from './emitter.js'
import { lookKey, lookOf } from './look.js'
import { Swarm } from './swarm.js'

/** After bodies and cameras have moved, so that an emitter is where it will be drawn. */
const PRIORITY = Priority.afterPhysics + 500

/** All the emitters of one game, gathered by look into one draw call each. */
export class Particles {
  private readonly root = new Group()
  private readonly emitters = new Roster<EmitterObject>()
  private readonly swarms: Shared<string, Swarm>
  private readonly leases = new Map<EmitterObject, Lease<Swarm>>()

  constructor(private readonly engine: Engine) {
    const { items } = this.emitters
    // V8 may box `engine.time` anew for each emitter that reads it.
    const now = { time: 0 }
    this.swarms = new Shared((work) => engine.loop.defer(work))
    this.root.name = 'footlight particles'
    engine.scene.add(this.root)
    engine.tasks.add({
      name: 'particles',
      priority: PRIORITY,
      tick: (step) => {
        now.time = engine.time
        for (let i = 0; i < items.length; i++) items[i].tick(engine, step, now)
      },
    })
  }

  /** Takes in an emitter that is new or has a new style. */
  place(emitter: EmitterObject): void {
    const look = lookOf(emitter)
    const lease = this.swarms.acquire(lookKey(look), () => {
      const swarm = new Swarm(this.engine, look)
      this.root.add(swarm)
      return { value: swarm, free: () => swarm.free() }
    })
    this.leave(emitter)
    this.leases.set(emitter, lease)
    this.emitters.add(emitter)
    lease.value.join(emitter)
  }

  remove(emitter: EmitterObject): void {
    this.leave(emitter)
    this.emitters.delete(emitter)
  }

  dispose(): void {
    this.swarms.clear()
    this.root.removeFromParent()
  }

  private leave(emitter: EmitterObject): void {
    const lease = this.leases.get(emitter)
    lease?.value.leave(emitter)
    lease?.release()
    this.leases.delete(emitter)
  }
}
