import { useSaved } from 'footlight'
import { createContext, use, useMemo, type ReactElement, type ReactNode } from 'react'

/** How far the heist has got. It lives above the levels, which come and go. */
export interface Progress {
  hasKey: boolean
  doorOpen: boolean
  hasPrize: boolean
  /** How many times a guard has given chase. */
  alarms: number
  outcome: 'playing' | 'won' | 'caught'
}

const START: Progress = { hasKey: false, doorOpen: false, hasPrize: false, alarms: 0, outcome: 'playing' }

type Shared = [progress: Progress, update: (change: Partial<Progress>) => void]

const Context = createContext<Shared>([START, () => {}])

export const useProgress = (): Shared => use(Context)

export function ProgressProvider({ children }: { children: ReactNode }): ReactElement {
  const [progress, setProgress] = useSaved('progress', START)
  const shared = useMemo<Shared>(
    () => [progress, (change) => setProgress((before) => ({ ...before, ...change }))],
    [progress, setProgress],
  )
  return <Context value={shared}>{children}</Context>
}

export function objectiveOf({ hasKey, doorOpen, hasPrize }: Progress): string {
  if (hasPrize) return 'Carry the seal to the gate. It is heavy'
  if (doorOpen) return 'Take the seal from the vault'
  return hasKey ? 'Unlock the vault' : 'Find the key in the great hall'
}
