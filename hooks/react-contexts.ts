import { Component, type Context, type ReactNode } from 'react'

interface Fiber {
  readonly type: unknown
  readonly mode: number
  readonly return: Fiber | null
}

/** What a second React root needs in order to behave as part of this one. */
export interface Ancestry {
  readonly contexts: readonly Context<unknown>[]
  readonly strict: boolean
}

const CONTEXT = Symbol.for('react.context')
/** The bit of a fiber's mode that StrictMode sets. */
const STRICT = 8

/** Gives its child the contexts that are provided above it. They cannot change while it is mounted. */
export class Ancestors extends Component<{ children: (ancestry: Ancestry) => ReactNode }> {
  private ancestry: Ancestry | undefined

  override render(): ReactNode {
    // A class is handed its own fiber; a hook would have to search the whole scene for it.
    this.ancestry ??= readAncestry((this as unknown as { _reactInternals: Fiber })._reactInternals)
    return this.props.children(this.ancestry)
  }
}

function readAncestry(start: Fiber): Ancestry {
  const contexts = new Set<Context<unknown>>()
  for (let fiber: Fiber | null = start; fiber; fiber = fiber.return) {
    const type = fiber.type as Context<unknown> | null
    if (type?.$$typeof === CONTEXT) contexts.add(type)
  }
  return { contexts: [...contexts], strict: (start.mode & STRICT) !== 0 }
}
