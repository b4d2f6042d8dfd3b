import { createContext, startTransition, useContext, useEffect, useMemo, useState } from 'react'
import { flushSync } from 'react-dom'
import type { Controls } from './controls.js'

/** Milliseconds between looks at the game. */
const PERIOD = 250
/** A reading is not taken again until this many times what it cost has passed. */
const PATIENCE = 50

/** A new object each time the inspector looks at the game. */
export interface Beat {
  /** Whether its user has just done something, or the game was stepped by hand. */
  readonly urgent: boolean
}

export const BeatContext = createContext<Beat>({ urgent: true })

export function useBeat(controls: Controls): Beat {
  const [beat, setBeat] = useState<Beat>({ urgent: true })
  useEffect(() => {
    let queued = false
    const hurry = (): void => {
      queued = false
      flushSync(() => setBeat({ urgent: true }))
    }
    const unlisten = controls.changed.add(() => {
      if (!queued) queueMicrotask(hurry)
      queued = true
    })
    // React renders a transition in slices, and frames run between them.
    const look = (): void => startTransition(() => setBeat({ urgent: controls.engine.manual }))
    const timer = setInterval(() => void (document.hidden || look()), PERIOD)
    return () => {
      unlisten()
      clearInterval(timer)
    }
  }, [controls])
  return beat
}

function createSampler<T>(read: (last?: T) => T): (beat: Beat) => T {
  let value: T
  let due = -Infinity
  return ({ urgent }) => {
    const start = performance.now()
    if (start < due && !urgent) return value
    value = read(value)
    due = start + (performance.now() - start) * PATIENCE
    return value
  }
}

/** What `read` gives at each beat, or less often if that is slow, as in a large scene. A new `read` is called at once. */
export function useSample<T>(read: (last?: T) => T): T {
  const beat = useContext(BeatContext)
  const sample = useMemo(() => createSampler(read), [read])
  return useMemo(() => sample(beat), [sample, beat])
}
