import type { ReactNode } from 'react'
import type { EditSession } from '../../src/editing/session.js'
import { useEditState } from './use-edit-state.js'

/** Says what to do while the view has nothing to show. */
export function Welcome({ session }: { session: EditSession }): ReactNode {
  const { nodes } = useEditState(session, 'tree')
  const [status, problems] = [useEditState(session, 'status'), useEditState(session, 'problems')]
  if (status === 'broken') {
    return (
      <div className="fl-failure" role="alert">
        <h2>This level cannot be opened</h2>
        <p className="fl-bad">{problems.map(({ message }) => message).join('\n')}</p>
        <p className="fl-dim">Mend the file in a text editor.</p>
      </div>
    )
  }
  if (status === 'loading') return <p className="fl-welcome">Reading the level…</p>
  return nodes.length === 0 && <p className="fl-welcome">Click a preset, or drag it or a model file in here.</p>
}
