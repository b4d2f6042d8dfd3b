// These functions are sent to the page as source, so each may use only its arguments and the page's globals.
import type { Engine } from '../../src/kernel/engine.js'
import type { createDriver, Driver } from '../driver.js'

/** What the kit keeps about a game. It hangs on the canvas, so that it is collected with it. */
export interface Attached {
  engine: Engine
  driver: Driver
}
export type GameCanvas = HTMLCanvasElement & { footlight: Attached }

export interface Settings {
  live: boolean
  frameRate: number
}

/** An actor as plain data. */
export interface ActorData {
  name: string
  visible: boolean
  position: { x: number; y: number; z: number }
  worldPosition: { x: number; y: number; z: number }
  rotation: { x: number; y: number; z: number }
  scale: { x: number; y: number; z: number }
}

/** Runs before the page's own scripts and takes over each engine as it mounts, before its first tick. */
export function catchEngines(makeDriver: typeof createDriver, { live, frameRate }: Settings): void {
  const onEngine = (event: Event): void => {
    const engine = (event as CustomEvent<Engine>).detail
    const canvas = event.target as GameCanvas
    if (!live) engine.manual = true
    let driver: Driver | undefined
    canvas.footlight = {
      engine,
      get driver() {
        return (driver ??= makeDriver(engine, { frameRate, drawEveryFrame: false }))
      },
    }
    canvas.dataset.footlight = ''
  }
  window.addEventListener('footlight:engine', onEngine, true)
}

/** False when the engine was replaced meanwhile, as StrictMode does. */
export async function whenLoaded({ footlight: { engine } }: GameCanvas): Promise<boolean> {
  if (!engine.disposed) await engine.loaded()
  return !engine.disposed
}

export function describeActor({ footlight: { driver } }: GameCanvas, name: string): ActorData {
  const actor = driver.actor(name)
  const plain = ({ x, y, z }: ActorData['position']): ActorData['position'] => ({ x, y, z })
  return {
    name: actor.name,
    visible: actor.visible,
    position: plain(actor.position),
    worldPosition: plain(actor.getWorldPosition(actor.position.clone())),
    rotation: plain(actor.rotation),
    scale: plain(actor.scale),
  }
}
