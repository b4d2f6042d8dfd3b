/** React's record of one call of a hook. */
export interface Hook {
  memoizedState: unknown
  baseState: unknown
  queue: { lastRenderedState?: unknown; lastRenderedReducer?: unknown } | null
  next: Hook | null
}

export interface HookOwner {
  stateNode: unknown
  memoizedState: Partial<Hook> | null
}

/** The first of a fiber's hooks, from which `next` leads to the rest. */
export function firstHook(fiber: HookOwner | null): Hook | null {
  // What has an instance has no hooks, and a class's state may hold anything. Nor is a Suspense boundary's state a list.
  return !fiber?.stateNode && fiber?.memoizedState?.next !== undefined ? (fiber.memoizedState as Hook) : null
}
