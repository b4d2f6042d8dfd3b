import { OrbitControls } from '@react-three/drei'
import { useThree } from '@react-three/fiber'
import {
  Suspense,
  useCallback,
  useEffect,
  useLayoutEffect,
  useState,
  useSyncExternalStore,
  type ComponentRef,
  type ReactElement,
} from 'react'
import { MOUSE } from 'three'
import { useLifetime } from '../../hooks/use-lifetime.js'
import { Gizmo } from './gizmo.js'
import { Helpers } from './helpers.js'
import { keepCamera } from './keep-camera.js'
import { LevelScene, useLiveLevel, type SceneProps } from './level-scene.js'
import { listen, type Tools } from './listen.js'
import { Painter } from './painter.js'
import { Pointer } from './pointer.js'
import { View } from './view.js'

interface EditSceneProps extends SceneProps {
  gameView: boolean
  /** The element that takes the pointer and the keys, and the canvas for the markers. Without them it only shows the level. */
  page?: { surface: HTMLElement; sheet: HTMLCanvasElement }
  onTools: (tools: Tools) => void
}

function Controls({ tools, surface, sheet }: { tools: Tools } & NonNullable<EditSceneProps['page']>): ReactElement {
  const { view, pointer, gizmo, buttons } = tools
  const { engine, lens, pacing } = view
  useLifetime(() => listen(surface, tools), [surface, tools])
  useLifetime(() => {
    const painter = new Painter(view, pointer, sheet.getContext('2d')!)
    const task = engine.tasks.add({ name: 'editor markers', postRender: () => painter.paint() })
    return () => task.stop()
  }, [view, sheet])
  useEffect(() => {
    let last: number | undefined
    const frame = (now: number): void => {
      request = requestAnimationFrame(frame)
      pacing.pass((now - (last ?? now)) / 1000)
      last = now
    }
    let request = requestAnimationFrame(frame)
    return () => cancelAnimationFrame(request)
  }, [pacing])
  useLifetime(() => {
    let note: (() => void) | undefined
    const leave = (): void => note?.()
    const forget = engine.whenReady.add(() => (note = keepCamera(view)))
    addEventListener('pagehide', leave)
    return () => {
      leave()
      forget()
      removeEventListener('pagehide', leave)
    }
  }, [view])
  const share = useCallback(
    (controls: ComponentRef<typeof OrbitControls> | null) =>
      void (controls && Object.assign(controls, { target: lens.target, mouseButtons: buttons })),
    [lens, buttons],
  )
  const moved = useCallback(() => (lens.reach(), pacing.invalidate()), [lens, pacing])
  return (
    <>
      <OrbitControls
        ref={share}
        makeDefault
        domElement={surface}
        enableDamping={false}
        zoomToCursor
        zoomSpeed={2}
        minDistance={0.2}
        onChange={moved}
      />
      <Helpers view={view} gizmo={gizmo} surface={surface} />
    </>
  )
}

/** What is in the editor's `<Game>`: the level, held still, and the tools. */
export function EditScene({ gameView, page, onTools, ...props }: EditSceneProps): ReactElement {
  const { session } = props
  const { live, kit, read } = useLiveLevel(props)
  const [tools] = useState((): Tools => {
    const view = new View(live)
    return {
      view,
      pointer: new Pointer(view),
      gizmo: new Gizmo(view),
      buttons: { MIDDLE: MOUSE.PAN, RIGHT: MOUSE.ROTATE },
    }
  })
  const { view } = tools
  const { width, height } = useThree((state) => state.size)
  const ratio = useThree((state) => state.viewport.dpr)
  const setEvents = useThree((state) => state.setEvents)
  const playing = useSyncExternalStore(session.subscribe, () => session.state.playing)
  useLifetime(() => view.start(), [view])
  useLayoutEffect(() => onTools(tools), [onTools, tools])
  // A click selects a door, and must not open it.
  useLayoutEffect(() => setEvents({ enabled: false }), [setEvents])
  useLayoutEffect(() => {
    Object.assign(view.lens, { width, height })
    Object.assign(view.pacing, { covered: playing })
    view.setBare(gameView)
  }, [view, width, height, ratio, playing, gameView, kit])
  return (
    <>
      <Suspense>{read && <LevelScene live={live} kit={kit} />}</Suspense>
      {page && <Controls tools={tools} {...page} />}
    </>
  )
}
