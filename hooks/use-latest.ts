import { useInsertionEffect, useRef } from 'react'

/** The value from the latest committed render, for callbacks that outlive it. */
export function useLatest<T>(value: T): { readonly current: T } {
  const ref = useRef(value)
  useInsertionEffect(() => {
    ref.current = value
  })
  return ref
}
