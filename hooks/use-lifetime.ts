import { useContext, useInsertionEffect, useLayoutEffect, useRef, type DependencyList } from 'react'
import { EngineContext } from './engine-context.js'

/**
 * A layout effect that is undone only when the component is really removed or `deps` change.
 * React also undoes layout effects when Suspense hides a tree and when StrictMode replays them, and neither may reset a
 * task or a body. Insertion effects are exempt from both, so one of those does the undoing.
 */
export function useLifetime(begin: () => () => void, deps: DependencyList): void {
  const end = useRef<(() => void) | null>(null)
  const engine = useContext(EngineContext)
  /* oxlint-disable react-hooks/exhaustive-deps -- the caller lists the dependencies */
  useLayoutEffect(() => {
    // What begins here ends with its component, so it must not be laid to a level whose effects ran just before.
    end.current ??= engine ? engine.origins.as(undefined, begin) : begin()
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
