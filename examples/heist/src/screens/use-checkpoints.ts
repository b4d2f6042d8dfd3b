import { useEvery, useSaved, type SaveSlotControls } from 'footlight'
import type { Mood } from '../guards/use-mind.js'
import { objectiveOf, useProgress } from '../progress.js'

export const CHECKPOINT = 'Checkpoint'

/** Saves at each new objective, but not while a guard is roused: trying again must not begin in his arms. */
export function useCheckpoints({ save }: SaveSlotControls): void {
  const [progress] = useProgress()
  const [danger] = useSaved<Mood>('danger', 'calm')
  const [savedAt, setSavedAt] = useSaved('checkpoint', '')
  useEvery(0.5, () => {
    const objective = objectiveOf(progress)
    if (objective === savedAt || danger !== 'calm') return
    setSavedAt(objective)
    void save(CHECKPOINT, objective)
  })
}
