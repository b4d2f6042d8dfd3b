import { useMemo, useReducer, useState, type DragEvent, type ReactElement, type ReactNode, type Ref } from 'react'
import type { OverlayKind } from '../../src/diagnostics/overlays/overlays.js'
import type { EditSession } from '../../src/editing/session.js'
import { ToolRoot, type TreeHandle } from '../ui/index.js'
import type { NewThing, ViewportHandle } from '../view/viewport-handle.js'
import { AddDialog } from './add-dialog.js'
import { addThing } from './add-thing.js'
import { catalogueOf } from './catalogue.js'
import { canHold, commandsFor } from './commands.js'
import { ExportDialog, Questions, SaveFailedDialog } from './dialogs.js'
import { HelpDialog } from './help-dialog.js'
import { MainBar } from './main-bar.js'
import { Outline } from './outline.js'
import { Panes } from './panes.js'
import { Properties } from './properties.js'
import { Shelves } from './shelves.js'
import { StatusBar } from './status-bar.js'
import { EDITOR_CSS } from './styles.js'
import { titleOf } from './titles.js'
import { useEditState } from './use-edit-state.js'
import { useOverlays } from './use-overlays.js'
import { useProjectFiles } from './use-project-files.js'
import { useShortcuts } from './use-shortcuts.js'
import { Welcome } from './welcome.js'

export interface ViewProps {
  ref: Ref<ViewportHandle>
  gameView: boolean
  onError: (error: Error) => void
  onFiles: () => void
}

type Opened = 'add' | 'addInside' | 'help' | 'export' | 'saveFailed'

/** A fault that comes on every frame with new words would otherwise fill the memory. */
const MOST_FAULTS = 100

/** The browser would open a file that misses the view, perhaps in place of the editor. */
function refuseFiles(event: DragEvent): void {
  if (event.defaultPrevented || !event.dataTransfer.types.includes('Files')) return
  event.preventDefault()
  event.dataTransfer.dropEffect = 'none'
}

/** The panels, round a view. */
export function Workbench({
  session,
  children,
}: {
  session: EditSession
  children: (view: ViewProps) => ReactNode
}): ReactElement {
  const [root, setRoot] = useState<HTMLDivElement | null>(null)
  const [view, setView] = useState<ViewportHandle | null>(null)
  const [outline, setOutline] = useState<TreeHandle<string> | null>(null)
  const [opened, open] = useState<Opened>()
  const [gameView, setGameView] = useState(false)
  const [overlays, setOverlays] = useState<readonly OverlayKind[]>([])
  const [faults, setFaults] = useState<readonly string[]>([])
  const playing = useEditState(session, 'playing')
  const isAdding = opened === 'add' || opened === 'addInside'
  const [drops, onFiles] = useReducer((count: number) => count + 1, 0)
  const filesOf = useProjectFiles(session, `${isAdding} ${drops}`)
  const catalogue = useMemo(() => catalogueOf(session.components ?? {}, filesOf), [session, filesOf])

  const close = (): void => open(undefined)
  const onFail = (): void => void (session.state.conflicts.length === 0 && open('saveFailed'))
  const save = (): void => {
    close()
    if (session.state.status === 'ready') void session.save().then((done) => done || onFail())
  }
  const commands = commandsFor(session, {
    open,
    save,
    frame: () => view?.frame(session.state.selection),
    rename: (id) => outline?.rename(id),
    toggleGameView: () => setGameView((on) => !on),
  })
  useShortcuts(root, session, commands)
  useOverlays(root, overlays)

  const active = isAdding ? session.node(session.state.selection.at(-1)) : undefined
  const holder = canHold(session, active) ? active : undefined
  const add = (thing: NewThing, inside = false): void => {
    close()
    addThing(session, view, thing, inside ? holder?.id : undefined)
  }
  const onError = ({ message }: Error): void => {
    session.tell('error', message)
    setFaults((known) => (known.includes(message) ? known : [...known, message].slice(-MOST_FAULTS)))
  }

  return (
    <ToolRoot ref={setRoot} css={EDITOR_CSS} className="fl-editor" tabIndex={-1} onDragOver={refuseFiles}>
      <MainBar
        {...{ session, commands, gameView, overlays }}
        onOverlays={setOverlays}
        onExport={() => open('export')}
      />
      <Panes
        inert={playing}
        left={
          <>
            <Outline ref={setOutline} session={session} commands={commands} onAddInside={() => open('addInside')} />
            <Shelves catalogue={catalogue} onAdd={add} />
          </>
        }
        right={<Properties session={session} filesOf={filesOf} />}
      >
        <div className="fl-view" data-playing={playing || undefined}>
          {children({ ref: setView, gameView, onError, onFiles })}
          {!playing && !gameView && <Welcome session={session} />}
        </div>
      </Panes>
      <StatusBar session={session} faults={faults} onClearFaults={() => setFaults([])} />
      {isAdding && (
        <AddDialog
          catalogue={catalogue}
          holder={holder && titleOf(holder)}
          startsInside={opened === 'addInside'}
          onAdd={add}
          onClose={close}
        />
      )}
      {opened === 'help' && <HelpDialog commands={commands} onClose={close} />}
      {opened === 'export' && <ExportDialog session={session} onClose={close} />}
      {opened === 'saveFailed' && <SaveFailedDialog session={session} onRetry={save} onClose={close} />}
      <Questions session={session} onFail={onFail} />
    </ToolRoot>
  )
}
