import { createRoot, extend, flushSync, unmountComponentAtNode, type CameraProps } from '@react-three/fiber'
import { isValidElement, StrictMode, type ReactNode } from 'react'
import * as THREE from 'three'
import { HEADLESS_SURFACE } from '../components/hud/surface.js'
import { Runtime, type EngineProps, type Platform } from '../components/runtime.js'
import type { PlayedSound } from '../src/audio/history.js'
import type { Engine, EngineOptions } from '../src/kernel/engine.js'
import type { ReadFile } from '../src/kernel/host.js'
import { withSaves } from '../hooks/with-saves.js'
import { createDriver, type Driver } from './driver.js'
import type { HeadlessSurface } from './hud/headless-surface.js'
import { createHudDriver, type HudDriver } from './hud/hud-driver.js'
import { NullRenderer } from './null-renderer.js'
import { playedSounds } from './played-sounds.js'
import { readFolder } from './read-folder.js'

export interface RenderGameOptions extends EngineOptions, Pick<EngineProps, 'onReady' | 'onError'> {
  /** The folder that URLs are read from. Default `public`. */
  assets?: string
  /** The display rate to pretend, in frames per second. Default 60. */
  frameRate?: number
  /** As on `<Game>`. */
  camera?: CameraProps
}

/** A game that runs in Node. */
export interface RenderedGame extends Driver {
  readonly engine: Engine
  readonly scene: THREE.Scene
  readonly camera: THREE.Camera
  /** The latest 1,000 plays of sounds, oldest first. */
  readonly sounds: PlayedSound[]
  /** Reads and works what is inside `<Hud>`. */
  readonly hud: HudDriver
  /** Replaces the scene's element, and waits for what that loads. */
  rerender(element: ReactNode): Promise<void>
  unmount(): Promise<void>
}

const SIZE = { width: 1280, height: 720, top: 0, left: 0 }

/** Each r3f root makes a THREE.Clock, whose notice of deprecation would otherwise head the output of every test. */
function createQuietRoot(canvas: HTMLCanvasElement): ReturnType<typeof createRoot> {
  const print = THREE.getConsoleFunction()
  THREE.setConsoleFunction(() => {})
  try {
    return createRoot(canvas)
  } finally {
    THREE.setConsoleFunction(print)
  }
}

/** r3f takes the element of a `<Game>` for a class of three's, and advises `extend`. */
function explained(error: Error): Error {
  if (!error.message.startsWith('R3F: Canvas is not part')) return error
  const advice = 'renderGame mounts what goes inside <Game>. Give it the scene, with no <Game> or <Canvas>.'
  return new Error(advice, { cause: error })
}

/** Mounts what would go inside `<Game>`, with no GPU, and resolves when all has loaded. No tick has run by then. */
export async function renderGame(element: ReactNode, options: RenderGameOptions = {}): Promise<RenderedGame> {
  const { assets = 'public', ...rest } = options
  return renderGameFrom(readFolder(assets), element, rest)
}

export async function renderGameFrom(
  read: ReadFile,
  element: ReactNode,
  options: Omit<RenderGameOptions, 'assets'>,
): Promise<RenderedGame> {
  const { frameRate, camera, ...engineProps } = options
  extend(THREE as unknown as Parameters<typeof extend>[0] & object)
  const canvas = Object.assign(new EventTarget(), { style: {} }) as unknown as HTMLCanvasElement
  const renderer = new NullRenderer(canvas)
  let created: Engine | undefined
  let crash: Error | undefined
  let surface: HeadlessSurface | undefined
  const openHud = async (): Promise<HeadlessSurface> =>
    (surface = new (await import('./hud/headless-surface.js')).HeadlessSurface())
  const platform: Platform = {
    headless: {
      read,
      onCreate: (engine) => {
        created = engine
        engine.systems.provide(HEADLESS_SURFACE, openHud)
      },
      onCrash: (error) => (crash ??= explained(error)),
    },
  }
  const root = await createQuietRoot(canvas).configure({ gl: renderer, size: SIZE, dpr: 1, frameloop: 'never', camera })
  const render = (children: ReactNode): void => {
    root.render(
      <Runtime {...engineProps} manual platform={platform}>
        {children}
      </Runtime>,
    )
  }
  const unmount = (): Promise<void> =>
    created?.disposed ? Promise.resolve() : new Promise((resolve) => unmountComponentAtNode(canvas, () => resolve()))
  /** A scene that throws while rendering fails the test at the call that led to it. */
  const checked = async (work: Promise<void>): Promise<void> => {
    await work
    const thrown = crash
    crash = undefined
    if (thrown) throw thrown
  }

  try {
    // React runs effects twice only in a <StrictMode> whose parent has already mounted.
    if (isValidElement(element) && element.type === StrictMode) render(null)
    render(element)
    if (!created) throw crash ?? new Error('The engine did not start.')
    const engine = created
    renderer.stats = engine.stats
    const driver = createDriver(engine, { frameRate })
    const settle = async (): Promise<void> => {
      await engine.loaded()
      // Matrices, batches and counts are brought up to date without running any task.
      engine.stats.drawCalls = engine.stats.triangles = engine.stats.shadowRedraws = 0
      renderer.render(engine.scene, engine.camera)
    }
    await checked(settle())
    return {
      ...driver,
      engine: withSaves(engine),
      hud: createHudDriver(
        () => surface,
        () => checked(driver.step()),
      ),
      scene: engine.scene,
      get sounds() {
        return playedSounds(engine)
      },
      get camera() {
        return engine.camera
      },
      step: (ticks) => checked(driver.step(ticks)),
      hold: (actions, how) => checked(driver.hold(actions, how)),
      press: (action) => checked(driver.press(action)),
      rerender: (next) => {
        flushSync(() => render(next))
        return checked(settle())
      },
      unmount,
    }
  } catch (error) {
    await unmount()
    throw error
  }
}
