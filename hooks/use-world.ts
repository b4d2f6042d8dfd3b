import { useMemo, useSyncExternalStore } from 'react'
import type { WorldControls } from '../src/level/streaming/status.js'
import { Streaming } from '../src/level/streaming/streaming.js'
import { useEngine } from './use-engine.js'

/** The levels of the game's `<World>`, and commands for them. It works anywhere in a game, and renders as they change. */
export function useWorld(): WorldControls {
  const streaming = useEngine().system(Streaming)
  const levels = useSyncExternalStore(streaming.subscribe, () => streaming.statuses)
  const { load, unload, release, retry } = streaming
  return useMemo(() => ({ levels, load, unload, release, retry }), [levels, load, unload, release, retry])
}
