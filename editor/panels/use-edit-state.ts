import { useSyncExternalStore } from 'react'
import type { EditSession, EditState } from '../../src/editing/session.js'

/** One part of the state. A drag publishes on every frame, so each panel follows only what it shows. */
export function useEditState<Key extends keyof EditState>(session: EditSession, key: Key): EditState[Key] {
  const read = (): EditState[Key] => session.state[key]
  return useSyncExternalStore(session.subscribe, read, read)
}
