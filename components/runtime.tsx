import { advance, useStore, type RootStore } from '@react-three/fiber'
import {
  useInsertionEffect,
  useLayoutEffect,
  useReducer,
  useState,
  type ComponentType,
  type ReactElement,
  type ReactNode,
} from 'react'
import { EngineContext } from '../hooks/engine-context.js'
import { createCommit, GuestRoots } from '../hooks/react-commit.js'
import { SaveCode } from '../hooks/save-code.js'
import { useCentreAim } from '../hooks/use-centre-aim.js'
import { useLatest } from '../hooks/use-latest.js'
import { useLifetime } from '../hooks/use-lifetime.js'
import { useQuality } from '../hooks/use-quality.js'
import { ModelCode } from '../src/animation/model-code.js'
import { CRASH_CLAIM } from '../src/contracts/crash-claim.js'
import { toError } from '../src/formats/describe.js'
import { DEVELOPMENT } from '../src/formats/development.js'
import { Engine, type EngineOptions } from '../src/kernel/engine.js'
import type { Host, ReadFile } from '../src/kernel/host.js'
import type { LogEntry } from '../src/kernel/log.js'
import { Lighting } from '../src/lighting/lighting.js'
import { timeCompiles } from '../src/render/compile-timer.js'
import { Precompiler } from '../src/render/precompiler.js'
import type { QualityOptions, QualityPreset } from '../src/render/quality.js'
import { Shaders } from '../src/render/shaders.js'
import { SceneBoundary } from './scene-boundary.js'

/** The props that `<Game>` and `<Engine>` share. */
export interface EngineProps extends EngineOptions {
  /** Stops the ticks while true. Default false. */
  paused?: boolean
  /** Game seconds per real second. Default 1. */
  timeScale?: number
  /** Runs no loop: time passes only through `engine.advance` and `engine.step`. Default false. */
  manual?: boolean
  /** What the picture may cost: `low`, `medium`, `high`, or options. It never changes what happens. Default `high`. */
  quality?: QualityPreset | QualityOptions
  /** Called once, when the first scene has loaded and before tick 0. */
  onReady?: (engine: Engine) => void
  /** Called with each error in the log. With it, a scene that throws while rendering is reported here and not rethrown. */
  onError?: (error: Error) => void
  children?: ReactNode
}

/** What differs between the places where an engine runs. */
export interface Platform {
  /** Mounted beside the scene, to drive the frames. */
  readonly Loop?: ComponentType<{ engine: Engine }>
  /** Commits state that a tick set in the React tree around the canvas. */
  readonly flushOuter?: (work: () => void) => void
  /** Set where there is no GPU and no page. */
  readonly headless?: { read: ReadFile; onCreate: (engine: Engine) => void; onCrash: (error: Error) => void }
}

interface Session {
  readonly engine: Engine
  readonly onWaiting: (waiting: boolean) => void
}

interface RuntimeProps extends EngineProps {
  platform: Platform
  onCreate?: (engine: Engine) => void
  /** Hears that the scene has loaded, and that a restart is loading it again. */
  onLoaded?: (loaded: boolean) => void
}

type OwnerProps = RuntimeProps & { onSession: (session: Session | undefined) => void }

function createSession(store: RootStore, poke: () => void, props: OwnerProps): Session {
  const { seed = 0, tickRate, platform, onSession, onLoaded } = props
  let waiting = true
  let drawn = 0
  const { scene, gl, camera } = store.getState()
  const mount = (mounted: boolean): void => {
    if (mounted) arrived = engine.loading.hold()
    else onLoaded?.(false)
    onSession(mounted ? session : undefined)
  }
  const host: Host = {
    scene,
    get camera() {
      return store.getState().camera
    },
    renderer: platform.headless ? null : gl,
    read: platform.headless?.read,
    commit: createCommit(store, poke, platform.flushOuter ?? ((work) => work()), () => guests.flush()),
    tree: store,
    beginning: { seed, camera, position: camera.position.clone(), quaternion: camera.quaternion.clone(), mount },
    withSaver: (call) => engine.system(SaveCode).withSaver(call),
    // While the whole scene is suspended, the last picture is better than an empty one.
    draw: (time) => void (waiting || advance((drawn = Math.max(drawn, time + engine.rewound)), true, store.getState())),
  }
  const engine: Engine = new Engine({ seed, tickRate }, host)
  const guests: GuestRoots = engine.system(GuestRoots)
  // Materials are compiled with the light loop from the start, so that not even the first light costs a compile.
  engine.system(Shaders)
  if (DEVELOPMENT) timeCompiles(engine)
  engine.system(Lighting)
  engine.system(Precompiler)
  // Whoever asks for the first model, an actor may show it, so that load must bring the code.
  engine.system(ModelCode)
  let arrived = engine.loading.hold()
  const session: Session = {
    engine,
    onWaiting: (now) => {
      waiting = now
      if (!now) arrived()
    },
  }
  return session
}

/** Makes and ends the engine. It comes after the scene, because React removes siblings in order. */
function Owner(props: OwnerProps): null {
  const store = useStore()
  const latest = useLatest(props)
  const [, poke] = useReducer((count: number) => count + 1, 0)
  useLifetime(() => {
    const session = createSession(store, poke, props)
    const { engine } = session
    const call = (name: string, callback: () => void): void => {
      try {
        callback()
      } catch (error) {
        if (name === 'onError') engine.log.warn(`onError threw: ${toError(error).message}`)
        else engine.log.error(`${name} threw`, error)
      }
    }
    // An error may be logged in the middle of a commit, when its handler could not set state.
    const report = ({ message, cause }: LogEntry): void =>
      engine.loop.defer(() => call('onError', () => latest.current.onError?.(new Error(message, { cause }))))
    engine.log.addSink(report, 'error')
    engine.manual = props.manual ?? false
    props.onSession(session)
    props.onCreate?.(engine)
    if (props.platform.headless) props.platform.headless.onCreate(engine)
    else
      engine.renderer?.domElement.dispatchEvent(new CustomEvent('footlight:engine', { bubbles: true, detail: engine }))
    engine.whenReady.add(() => props.onLoaded?.(true))
    const forget = engine.whenReady.add(() => {
      forget()
      call('onReady', () => latest.current.onReady?.(engine))
    })
    void engine.loaded()
    return () => engine.dispose()
  }, [store])
  return null
}

function Scene({ session, ...props }: RuntimeProps & { session: Session }): ReactElement {
  const { engine, onWaiting } = session
  const { paused, timeScale = 1, manual, saveVersion, migrations, onReady, onError, platform, children } = props
  const [crash, setCrash] = useState<Error>()
  if (crash) throw crash
  useCentreAim(engine)
  useQuality(engine, props.quality)
  useInsertionEffect(() => void (engine.saveOptions = { saveVersion, migrations }), [engine, saveVersion, migrations])
  // It is handed the engine, and may save at once, so the first scene waits for that code.
  useInsertionEffect(() => void (onReady && engine.system(SaveCode).request()))
  useLayoutEffect(() => (paused ? engine.holdPause() : undefined), [engine, paused])
  useLifetime(() => {
    engine.timeScale = timeScale
    return () => {}
  }, [engine, timeScale])
  // Only a change is applied, so that a test or a tool that took the engine over keeps it.
  useLifetime(() => {
    if (!manual) return () => {}
    engine.manual = true
    return () => void (engine.manual = false)
  }, [engine, manual])
  const onCrash = (thrown: unknown): void => {
    engine.log.error('The scene threw while rendering', thrown)
    if (platform.headless) platform.headless.onCrash(toError(thrown))
    else if (!onError) setCrash(toError(thrown))
  }
  return (
    <EngineContext value={engine}>
      {platform.Loop && <platform.Loop engine={engine} />}
      <SceneBoundary onWaiting={onWaiting} onCrash={onCrash} findClaim={() => engine.systems.find(CRASH_CLAIM)}>
        {children}
      </SceneBoundary>
    </EngineContext>
  )
}

function Run(props: RuntimeProps): ReactElement {
  const [session, setSession] = useState<Session>()
  return (
    <>
      {session && <Scene {...props} session={session} />}
      <Owner {...props} onSession={setSession} />
    </>
  )
}

/** An engine inside an r3f root. A new seed or tick rate starts the game afresh. */
export function Runtime(props: RuntimeProps): ReactElement {
  return <Run key={`${props.seed} ${props.tickRate}`} {...props} />
}
