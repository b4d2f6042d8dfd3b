import { useEffect, useState, type ReactElement, type ReactNode } from 'react'
import { descriptionsOf, type KitProps } from '../components/level/use-kit.js'
import type { EditorFiles } from '../src/editing/files.js'
import { EditSession } from '../src/editing/session.js'
import { describe } from '../src/formats/describe.js'
import { Workbench } from './panels/workbench.js'
import { Viewport } from './view/viewport.js'

export interface EditorProps extends KitProps {
  /** The URL of the level. Where there is no such file, the level starts empty. */
  src: string
  /** How it reads and saves. Default: it fetches the level, and saves it as a download. */
  files?: EditorFiles
  /** Mounted beside the level while playing. Default: a first-person player at the view's place. */
  children?: ReactNode
}

function OpenLevel({ src, files, components, shaders, children }: EditorProps): ReactElement {
  const [session] = useState(() => new EditSession({ src, files, shaders, components: descriptionsOf(components) }))
  useEffect(() => session.start(), [session])
  return (
    <Workbench session={session}>
      {(view) => (
        <Viewport {...view} session={session} components={components} shaders={shaders}>
          {children}
        </Viewport>
      )}
    </Workbench>
  )
}

/** Edits a level file, and draws it as the game does. It fills its parent, and renders its own `<Game>`. */
export function Editor(props: EditorProps): ReactElement {
  if (typeof props.src !== 'string' || !props.src)
    return <p role="alert">{`<Editor> has src ${describe(props.src)}. Give the URL of a level.`}</p>
  // Props are often written in place, so only another level, project or set of descriptions starts afresh.
  const key = JSON.stringify([props.src, props.files?.project, descriptionsOf(props.components)])
  return <OpenLevel key={key} {...props} />
}
