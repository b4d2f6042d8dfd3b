import {
  useCallback,
  useEffect,
  useImperativeHandle,
  useRef,
  useState,
  useSyncExternalStore,
  type CSSProperties,
  type ReactElement,
  type ReactNode,
  type Ref,
} from 'react'
import { Game } from '../../components/game.js'
import type { KitProps } from '../../components/level/use-kit.js'
import { useLatest } from '../../hooks/use-latest.js'
import type { EditSession } from '../../src/editing/session.js'
import type { Engine } from '../../src/kernel/engine.js'
import { Controls } from './controls.js'
import { EditScene } from './edit-scene.js'
import { Hint } from './hint.js'
import type { Tools } from './listen.js'
import { addAt, placeAt } from './placing.js'
import { PlayScene } from './play-scene.js'
import { startPlace, type StartPlace } from './start-place.js'
import { useDrei } from './use-drei.js'
import type { ViewportHandle } from './viewport-handle.js'

export interface ViewportProps extends KitProps {
  session: EditSession
  /** Hides all of the editor's own drawing, which leaves the picture that the game draws. Default false. */
  gameView?: boolean
  /** Hears of what went wrong in the scene, such as a component that threw or a missing model. Default: the session's notice. */
  onError?: (error: Error) => void
  /** Hears that dropped files have been copied into the project. */
  onFiles?: () => void
  /** Mounted beside the level while playing. Default: a first-person player at the view's place. */
  children?: ReactNode
  ref?: Ref<ViewportHandle>
}

/** Narrower than a game's, which would stretch what is near the edges. */
const CAMERA = { fov: 55 }
const FRAME: CSSProperties = {
  position: 'relative',
  width: '100%',
  height: '100%',
  overflow: 'hidden',
  background: '#2b2e35',
}
const LAYER: CSSProperties = {
  position: 'absolute',
  inset: 0,
  outline: 'none',
  touchAction: 'none',
  userSelect: 'none',
  WebkitUserSelect: 'none',
}
const SHEET: CSSProperties = { position: 'absolute', inset: 0, width: '100%', height: '100%', pointerEvents: 'none' }

function SessionView({
  session,
  gameView = false,
  onError,
  onFiles,
  children,
  ref,
  components,
  shaders,
}: ViewportProps): ReactElement {
  const playing = useSyncExternalStore(session.subscribe, () => session.state.playing)
  const drei = useDrei()
  const [surface, setSurface] = useState<HTMLElement | null>(null)
  const [sheet, setSheet] = useState<HTMLCanvasElement | null>(null)
  const [start, setStart] = useState<StartPlace>()
  const tools = useRef<Tools>(null)
  const played = useRef<Engine>(null)
  const latest = useLatest(onError)
  const onCopied = useLatest(onFiles)
  const onTools = useCallback(
    (made: Tools) => {
      tools.current = made
      return made.view.copied.add(() => onCopied.current?.())
    },
    [onCopied],
  )
  const report = (error: Error): void => (latest.current ? latest.current(error) : session.tell('error', error.message))

  useEffect(() => {
    const view = tools.current?.view
    if (!playing) return undefined
    setStart(view ? startPlace(view.engine, view.lens) : { position: [0, 0, 0], yaw: 0 })
    return () => {
      played.current = null
      setStart(undefined)
    }
  }, [playing])

  useImperativeHandle(
    ref,
    () => ({
      get engine() {
        return played.current ?? tools.current?.view.engine ?? null
      },
      frame: (ids = []) => tools.current?.view.frame([...ids]),
      placeFor(offset = [0, 0, 0], parent) {
        const view = tools.current?.view
        return view ? placeAt(view, view.lens.middle, offset, parent) : [offset[0], offset[1], offset[2]]
      },
      add(thing) {
        const view = tools.current?.view
        return view ? addAt(view, view.lens.middle, thing) : session.add(thing)[0]
      },
    }),
    [session],
  )

  const play = (engine: Engine): void => {
    played.current = engine
    engine.renderer?.domElement.focus({ preventScroll: true })
  }
  const scene = { session, components, shaders }
  return (
    <div style={FRAME}>
      {/* It stays while the game is played, so that stopping loads nothing and finds all as it was. */}
      <div
        ref={setSurface}
        role="application"
        aria-label="Level view"
        tabIndex={0}
        style={{ ...LAYER, visibility: start ? 'hidden' : undefined }}
      >
        {drei && surface && sheet && (
          <Game camera={CAMERA} onError={report}>
            <EditScene {...scene} gameView={gameView} onTools={onTools}>
              {(made) => <Controls drei={drei} tools={made} surface={surface} sheet={sheet} />}
            </EditScene>
          </Game>
        )}
        <canvas ref={setSheet} aria-hidden style={SHEET} />
        {!gameView && <Hint session={session} />}
      </div>
      {start && (
        <Game style={LAYER} onReady={play} onError={report}>
          <PlayScene {...scene} start={start}>
            {children}
          </PlayScene>
        </Game>
      )}
    </div>
  )
}

/** The level as the game draws it, with the camera, the gizmos and the tools that edit it. It fills its parent. */
export function Viewport(props: ViewportProps): ReactElement {
  const [current, setCurrent] = useState({ session: props.session, key: 0 })
  if (current.session !== props.session) setCurrent({ session: props.session, key: current.key + 1 })
  return <SessionView key={current.key} {...props} />
}
