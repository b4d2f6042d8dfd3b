import type { RootStore } from '@react-three/fiber'
import type { Engine } from '../src/kernel/engine.js'
import type { OutlineVisitor } from '../src/kernel/host.js'
import { EngineContext } from './engine-context.js'
import { rootOf } from './react-commit.js'
import { firstHook, type HookOwner } from './react-hooks.js'
import { ScopeContext } from './scope-context.js'

interface Fiber extends HookOwner {
  tag: number
  key: string | null
  type: unknown
  stateNode: { object?: object } | null
  memoizedProps: { value?: unknown } | null
  child: Fiber | null
  sibling: Fiber | null
}

const SUSPENSE_TAG = 13

function showsFallback(first: Fiber | null | undefined): boolean {
  for (let fiber = first; fiber; fiber = fiber.sibling) {
    if ((fiber.tag === SUSPENSE_TAG && fiber.memoizedState !== null) || showsFallback(fiber.child)) return true
  }
  return false
}

/**
 * Walks a canvas in the order of its JSX, which follows from the game's state and not from the order in which things
 * were mounted. Keys count from the engine or the level, so that what is wrapped around a game does not matter.
 */
function outline(root: Fiber | undefined, visit: OutlineVisitor, skips?: (scope: string) => boolean): void {
  const stack = root ? [{ fiber: root, scope: '', keys: '' }] : []
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { fiber } = top
    let { scope, keys } = top
    if (fiber.sibling) stack.push({ fiber: fiber.sibling, scope, keys })
    if (fiber.key !== null) keys += `[${fiber.key}]`
    if (fiber.type === ScopeContext) scope = fiber.memoizedProps!.value as string
    if (fiber.type === ScopeContext && skips?.(scope)) continue
    if (fiber.type === ScopeContext || fiber.type === EngineContext) keys = ''
    if (typeof fiber.type === 'string') {
      if (fiber.stateNode?.object) visit(fiber.stateNode.object, scope, keys, true)
    } else {
      for (let hook = firstHook(fiber); hook; hook = hook.next) {
        // A memo is kept as its value and its dependencies.
        const state = hook.memoizedState
        const isMemo = !hook.queue && Array.isArray(state)
        const held: unknown = isMemo ? state[0] : state
        // Most are React's own records of effects and refs.
        if (typeof held !== 'object' || held === null || held.constructor === Object) continue
        visit(held, scope, keys, false)
      }
    }
    if (fiber.child) stack.push({ fiber: fiber.child, scope, keys })
  }
}

/** Lets the engine walk the game's React tree, as saves, worlds and physics do. */
export function exposeTree({ host }: Engine): void {
  if (host.outline) return
  const top = (): Fiber | undefined => (rootOf(host.tree as RootStore) as { current: Fiber } | undefined)?.current
  host.outline = (visit, skips) => outline(top(), visit, skips)
  host.isSuspended = () => showsFallback(top())
}
