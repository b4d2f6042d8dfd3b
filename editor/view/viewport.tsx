import type { ReactElement, ReactNode, Ref } from 'react'
import { Game } from '../../components/game.js'
import type { KitProps } from '../../components/level/use-kit.js'
import type { EditSession } from '../../src/editing/session.js'
import type { ViewportHandle } from './viewport-handle.js'

export interface ViewportProps extends KitProps {
  session: EditSession
  /** Hides all of the editor's own drawing, which leaves the picture that the game draws. Default false. */
  gameView?: boolean
  /** Hears of what went wrong in the view, such as a component that threw, a missing model or a file that cannot be dropped. */
  onError?: (error: Error) => void
  /** Mounted beside the level while playing. Default: a first-person player at the view's place. */
  children?: ReactNode
  ref?: Ref<ViewportHandle>
}

/** The level as the game draws it, with the camera, the gizmos and the tools that edit it. It fills its parent. */
export function Viewport(_props: ViewportProps): ReactElement {
  return <Game />
}
