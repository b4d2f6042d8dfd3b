import { useCallback, useEffect, useState } from 'react'
import type { FileType } from '../../src/contracts/descriptions.js'
import type { EditSession } from '../../src/editing/session.js'
import { useEditState } from './use-edit-state.js'

export type FilesOf = (type: FileType) => readonly string[]

const TYPES: readonly FileType[] = [
  'model',
  'image',
  'sound',
  'graph',
  'navmesh',
  'lightmap',
  'level',
  'world',
  'other',
]

/** The project's files as paths for props. They are listed again when the window gets the focus, after a bake, and when `reason` changes. */
export function useProjectFiles(session: EditSession, reason: unknown): FilesOf {
  const [lists, setLists] = useState<Partial<Record<FileType, readonly string[]>>>({})
  const url = useEditState(session, 'url')
  const bakes = useEditState(session, 'bakes')
  useEffect(() => {
    let wanted = true
    const listOf = async (type: FileType): Promise<[FileType, string[]]> => {
      // A list is only a help in typing a path, and a save reports a server that has gone.
      const urls = (await session.files.list?.(type).catch(() => [])) ?? []
      return [type, urls.filter((each) => each !== url).map((each) => session.pathOf(each))]
    }
    const list = (): void =>
      void Promise.all(TYPES.map(listOf)).then((all) => wanted && setLists(Object.fromEntries(all)))
    list()
    window.addEventListener('focus', list)
    return () => {
      wanted = false
      window.removeEventListener('focus', list)
    }
  }, [session, url, bakes, reason])
  return useCallback((type) => lists[type] ?? [], [lists])
}
