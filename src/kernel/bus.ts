import { Origins, type Origin } from '../memory/origins.js'
import type { Log } from './log.js'

/**
 * The payload of each message, by type. A game adds its own:
 *
 * ```ts
 * declare module 'footlight' {
 *   interface Messages { scored: { points: number } }
 * }
 * ```
 */
export interface Messages {
  /** An input action changed: 0 is released, 1 is fully pressed, and a stick gives what lies between. */
  action: { readonly name: string; readonly value: number }
  /** The player turned the view, to these angles in radians. */
  look: { readonly yaw: number; readonly pitch: number }
  /** The player swung a third-person camera, to these angles in radians. With `cut`, a `lookAt` did. */
  orbit: { readonly yaw: number; readonly pitch: number; readonly cut?: boolean }
  /** The player pressed a `<Button>` in the HUD. */
  button: { readonly id: string }
}

/** A declared message type, or any other name. */
export type MessageType = keyof Messages | (string & {})
export type Payload<Type> = Type extends keyof Messages ? Messages[Type] : unknown
export type PayloadArguments<Type> =
  undefined extends Payload<Type> ? [payload?: Payload<Type>] : [payload: Payload<Type>]

interface Subscription {
  readonly listener: (payload: never) => void
  readonly order: number
  readonly origin: Origin | undefined
}

/** Typed messages between the parts of a game. */
export class Bus {
  private readonly subscriptions = new Map<string, Set<Subscription>>()
  private added = 0

  /** @internal */
  constructor(
    private readonly log: Log,
    private readonly origins = new Origins(),
  ) {}

  /** Hears messages of one type, and returns the function that stops hearing them. */
  on<Type extends MessageType>(type: Type, listener: (payload: Payload<Type>) => void): () => void {
    const set = this.subscriptions.get(type) ?? new Set()
    const subscription = { listener, order: this.added++, origin: this.origins.current }
    this.subscriptions.set(type, set.add(subscription))
    return () => void set.delete(subscription)
  }

  /** Calls the listeners at once, in the order in which they were added. One that throws does not stop the rest. */
  send<Type extends MessageType>(type: Type, ...payload: PayloadArguments<Type>): void
  send(type: string, payload?: unknown): void {
    const set = this.subscriptions.get(type)
    if (!set) return
    const { added, origins } = this
    const sender = origins.current
    for (const { listener, order, origin } of set) {
      if (order >= added) break
      origins.current = origin
      try {
        listener(payload as never)
      } catch (error) {
        this.log.error(`A listener of the message "${type}" threw`, error)
      }
    }
    origins.current = sender
  }

  /** @internal Visits each listener. */
  walk(visit: (type: string, origin: Origin | undefined) => void): void {
    for (const [type, set] of this.subscriptions) for (const { origin } of set) visit(type, origin)
  }
}
