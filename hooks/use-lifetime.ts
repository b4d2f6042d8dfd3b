import { useInsertionEffect, useLayoutEffect, useRef, type DependencyList } from 'react'

/**
 * A layout effect that is undone only when the component is really removed or `deps` change.
 * React also undoes layout effects when Suspense hides a tree and when StrictMode replays them, and neither may reset a
 * task or a body. Insertion effects are exempt from both, so one of those does the undoing.
 */
export function useLifetime(begin: () => () => void, deps: DependencyList): void {
  const end = useRef<(() => void) | null>(null)
  /* oxlint-disable react-hooks/exhaustive-deps -- the caller lists the dependencies */
  useLayoutEffect(() => {
    end.current ??= begin()
  }, deps)
  useInsertionEffect(
    () => () => {
      end.current?.()
      end.current = null
    },
    deps,
  )
  /* oxlint-enable react-hooks/exhaustive-deps */
}
