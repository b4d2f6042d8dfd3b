import { useCallback, useContext, useMemo, useReducer, type Dispatch, type SetStateAction } from 'react'
import { scoped } from '../src/kernel/names.js'
import { SavedValues } from '../src/scene/saved-values.js'
import { ScopeContext } from './scope-context.js'
import { useEngine } from './use-engine.js'
import { useLatest } from './use-latest.js'
import { useLifetime } from './use-lifetime.js'

const make = <T>(initial: T | (() => T)): T => (typeof initial === 'function' ? (initial as () => T)() : initial)

/**
 * `useState` that is kept in saves, and by a level while it is unloaded. The value must be JSON data.
 * Components that give the same key in the same level share one value.
 */
export function useSaved<T>(key: string, initial: T | (() => T)): [T, Dispatch<SetStateAction<T>>] {
  const store = useEngine().system(SavedValues)
  const name = scoped(useContext(ScopeContext), key)
  const latest = useLatest(initial)
  const [, changed] = useReducer((count: number) => count + 1, 0)
  /* oxlint-disable react-hooks/exhaustive-deps -- as with useState, only the first `initial` counts */
  const first = useMemo(() => (store.values.has(name) ? (store.values.get(name) as T) : make(initial)), [store, name])
  /* oxlint-enable react-hooks/exhaustive-deps */
  const use = useMemo(() => ({ name, store, ended: false }), [store, name])
  const value = store.values.has(name) ? (store.values.get(name) as T) : first
  useLifetime(() => {
    const end = store.use(name, { initial: () => make(latest.current), changed }, value)
    if (!Object.is(store.values.get(name), value)) changed()
    return () => {
      use.ended = true
      end()
    }
  }, [use])
  const set = useCallback(
    (action: SetStateAction<T>) => {
      if (use.ended) return
      const before = store.values.has(name) ? (store.values.get(name) as T) : first
      store.set(name, typeof action === 'function' ? (action as (value: T) => T)(before) : action)
    },
    [use, store, name, first],
  )
  return [value, set]
}
