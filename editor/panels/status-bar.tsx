import { CheckCircledIcon, CrossCircledIcon, ExclamationTriangleIcon } from '@radix-ui/react-icons'
import { useEffect, useState, type ReactElement } from 'react'
import { fileNameOf } from '../../src/editing/file-names.js'
import type { EditSession, Notice } from '../../src/editing/session.js'
import { counted } from '../../src/formats/counted.js'
import type { LevelNode } from '../../src/level/tree.js'
import { Button, showShortcut } from '../ui/index.js'
import { useEditState } from './use-edit-state.js'

interface StatusBarProps {
  session: EditSession
  /** What the view could not draw or do. */
  faults: readonly string[]
  onClearFaults: () => void
}

/** News stays until the next edit or, unless it is an error, for this many milliseconds. */
const NEWS_TIME = 6000
const TONES = { info: '', warning: 'fl-warn', error: 'fl-bad' }
const HINT = 'Click to select. The right button orbits, the middle one pans, and the wheel zooms.'

function adviceOn({ type, props }: LevelNode): string {
  const kind = type.toLowerCase()
  const result = type === 'Lightmap' ? 'the level is lit live' : 'agents walk the level as it was'
  return `The ${kind} ${fileNameOf(String(props.src))} is out of date, so ${result}. Bake the ${kind} again.`
}

function useNews(session: EditSession): Notice | undefined {
  const notice = useEditState(session, 'notice')
  const [stale, setStale] = useState<Notice>()
  useEffect(() => {
    if (!notice) return undefined
    const { tree } = session.state
    const timer = notice.level === 'error' ? undefined : setTimeout(setStale, NEWS_TIME, notice)
    const stop = session.subscribe(() => void (session.state.tree !== tree && setStale(notice)))
    return () => (clearTimeout(timer), stop())
  }, [session, notice])
  return notice === stale ? undefined : notice
}

export function StatusBar({ session, faults, onClearFaults }: StatusBarProps): ReactElement {
  useEditState(session, 'tree')
  const [selection, url] = [useEditState(session, 'selection'), useEditState(session, 'url')]
  const [dirty, playing, baking] = [
    useEditState(session, 'dirty'),
    useEditState(session, 'playing'),
    useEditState(session, 'baking'),
  ]
  const conflicts = useEditState(session, 'conflicts')
  const problems = [
    ...conflicts.map(({ message }) => ({ level: 'warning', message: `${message} Save to choose what to keep.` })),
    ...useEditState(session, 'problems'),
    ...useEditState(session, 'outdated').map((id) => ({ level: 'warning', message: adviceOn(session.node(id)!) })),
    ...faults.map((message) => ({ level: 'error', message })),
  ]
  const news = useNews(session)
  const [open, setOpen] = useState(false)
  const markOf = (isError: boolean): ReactElement =>
    isError ? <CrossCircledIcon className="fl-bad" /> : <ExclamationTriangleIcon className="fl-warn" />
  const hint = playing ? `Playing. Esc frees the mouse, and ${showShortcut('Mod+P')} stops.` : HINT
  return (
    <>
      {open && problems.length > 0 && (
        <ul className="fl-problems" aria-label="Problems">
          {problems.map(({ level, message }, i) => (
            <li key={i}>
              {markOf(level === 'error')}
              {message}
            </li>
          ))}
          {faults.length > 0 && (
            <li>
              <Button onClick={onClearFaults}>Clear the view's errors</Button>
            </li>
          )}
        </ul>
      )}
      <footer className="fl-status">
        <Button
          variant="ghost"
          icon={
            problems.length > 0 ? (
              markOf(problems.some(({ level }) => level === 'error'))
            ) : (
              <CheckCircledIcon className="fl-good" />
            )
          }
          aria-expanded={open && problems.length > 0}
          onClick={() => setOpen(!open && problems.length > 0)}
        >
          {problems.length > 0 ? counted(problems.length, 'problem') : 'No problems'}
        </Button>
        <span role="status" className={`fl-clip fl-spacer ${news ? TONES[news.level] : ''}`} title={news?.message}>
          {news?.message ?? hint}
        </span>
        {baking && (
          <>
            <span>Baking the {baking.kind}</span>
            <progress aria-label="Baking" value={baking.progress} />
            <Button onClick={() => session.cancelBake()}>Cancel</Button>
          </>
        )}
        <span>
          {selection.length > 0 && `${selection.length.toLocaleString('en')} of `}
          {counted(session.size, 'element')}
        </span>
        <span className={dirty ? 'fl-warn' : ''} title={url}>
          {fileNameOf(url)}
          {dirty && ', unsaved'}
        </span>
      </footer>
    </>
  )
}
