import { SceneNode } from '../src/scene/node.js'
import { firstHook, type Hook, type HookOwner } from './react-hooks.js'

interface Effect {
  create: unknown
  deps: unknown
}

interface Holder {
  object?: unknown
}

export interface Fiber extends HookOwner {
  type: unknown
  /** For a `<primitive>`: its props, and r3f's record of it. */
  memoizedProps: Holder | null
  stateNode: (Holder & { props: Holder }) | null
  alternate: Fiber | null
  child: Fiber | null
  sibling: Fiber | null
}

interface Remains {
  readonly node: SceneNode
  readonly hooks: readonly Hook[]
  readonly holders: readonly Holder[]
}

function hooksOf(fiber: Fiber | null): Hook[] {
  const hooks: Hook[] = []
  for (let hook = firstHook(fiber); hook; hook = hook.next) hooks.push(hook)
  return hooks
}

const isEffect = (state: unknown): state is Effect =>
  typeof state === 'object' && state !== null && 'create' in state && 'deps' in state && 'inst' in state

function empty(hook: Hook): void {
  const { memoizedState: state, queue } = hook
  // What React calls to end an effect is kept elsewhere.
  if (!queue && isEffect(state)) state.create = state.deps = null
  if (queue?.lastRenderedReducer) queue.lastRenderedState = queue.lastRenderedReducer = null
  hook.memoizedState = hook.baseState = null
}

/**
 * Call it as a tree is being removed, and the result after that commit. It empties the records that React and r3f kept
 * of the tree's nodes. V8 learns to make those among its old objects, where they stay until a full collection, and until
 * then each young collection would copy every node that they lead to.
 */
export function remainsOf(root: Fiber): () => void {
  const all: Remains[] = []
  const visit = (parent: Fiber): void => {
    const hooks = hooksOf(parent)
    const node = hooks.map(({ memoizedState }) => memoizedState).find((state) => state instanceof SceneNode)
    for (let fiber = parent.child; fiber; fiber = fiber.sibling) {
      const { type, memoizedProps, stateNode } = fiber
      // The props are then that component's own, and not those of an element that the game may render again.
      // `root` may be the copy that holds an unfinished render, whose elements r3f has no record of yet.
      if (node && type === 'primitive' && stateNode && memoizedProps?.object === node) {
        hooks.push(...hooksOf(parent.alternate))
        all.push({ node, hooks, holders: [memoizedProps, stateNode, stateNode.props] })
      }
      visit(fiber)
    }
  }
  visit(root)
  return () => {
    for (const { node, hooks, holders } of all) {
      // A hot update ends effects too, and removes nothing.
      if (node.stage) continue
      hooks.forEach(empty)
      // In development React freezes props, which this leaves as they are.
      for (const holder of holders) Reflect.set(holder, 'object', undefined)
    }
  }
}
