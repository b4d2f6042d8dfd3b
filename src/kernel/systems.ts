import type { Engine } from './engine.js'

/** A subsystem: made on first use, and freed with the engine. */
export type SystemClass<T extends object> = new (engine: Engine) => T

/** The name under which one subsystem offers an interface to others that cannot import it. */
export interface Contract<T> {
  readonly name: string
  /** Carries the type; never set. */
  readonly service?: T
}

export class Systems {
  private readonly instances = new Map<SystemClass<object>, { dispose?: () => void }>()
  private readonly services = new Map<Contract<unknown>, unknown>()

  constructor(private readonly engine: Engine) {}

  get<T extends object>(type: SystemClass<T>): T {
    if (!this.instances.has(type)) this.create(type)
    return this.instances.get(type) as T
  }

  /** Offers a service, and returns the function that withdraws it. */
  provide<T>(contract: Contract<T>, service: T): () => void {
    this.services.set(contract, service)
    return () => void (this.services.get(contract) === service && this.services.delete(contract))
  }

  find<T>(contract: Contract<T>): T | undefined {
    return this.services.get(contract) as T | undefined
  }

  /** For a test driver, which runs in a page and cannot import the contract. */
  findByName(name: string): unknown {
    return [...this.services].find(([contract]) => contract.name === name)?.[1]
  }

  /** Newest first: a system is finished after those that its constructor asked for. */
  dispose(): void {
    for (const system of [...this.instances.values()].toReversed()) {
      try {
        system.dispose?.()
      } catch (error) {
        this.engine.log.error(`Freeing ${system.constructor.name} failed`, error)
      }
    }
    this.services.clear()
  }

  /** A system outlives the level that first asked for it, and so may all that it makes. */
  private create(type: SystemClass<object>): void {
    const { engine } = this
    this.instances.set(
      type,
      engine.origins.as(undefined, () => new type(engine)),
    )
  }
}
