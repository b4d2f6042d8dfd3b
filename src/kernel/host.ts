import { PerspectiveCamera, Scene, type Camera, type Quaternion, type Vector3, type WebGLRenderer } from 'three'
import type { Saver } from './save.js'

export type ReadFile = (
  url: string,
  onProgress: (loaded: number, total: number) => void,
  signal: AbortSignal,
  cache?: RequestCache,
) => Promise<ArrayBuffer>

/** Hears of an object in the scene, or of one that a component holds as state, with its level and the keys above it. */
export type OutlineVisitor = (thing: object, scope: string, keys: string, inScene: boolean) => void

/** How a game began, for a restart. */
export interface Beginning {
  readonly seed: number | string
  readonly camera: Camera
  readonly position: Vector3
  readonly quaternion: Quaternion
  /** Takes the scene away, or brings it back. Call it in a commit. */
  readonly mount: (mounted: boolean) => void
}

/** What the engine needs from whatever shows it: `<Game>`, someone else's Canvas, or a test. */
export interface Host {
  readonly scene: Scene
  readonly camera: Camera
  /** Null where there is no GPU. */
  readonly renderer: WebGLRenderer | null
  /** Reads a game's file. Without it, files are fetched. */
  readonly read?: ReadFile
  /** Runs `work`, and applies the changes to the scene that it asked for before returning. */
  commit(work: () => void): void
  /** What holds the scene's tree. Those who need `isSuspended` or `outline` make them from it, so that no other game ships them. */
  readonly tree?: unknown
  /** Whether part of the scene is waiting behind a Suspense boundary. */
  isSuspended?(): boolean
  /** Visits all that the game has declared, in the order of its source. It leaves out the levels that `skips` names. */
  outline?(visit: OutlineVisitor, skips?: (scope: string) => boolean): void
  readonly beginning?: Beginning
  /** Makes a call to the game's saver: at once if its code is here, and otherwise before the next tick. */
  withSaver<T>(call: (saver: Saver) => Promise<T>): Promise<T>
  /** Draws the scene. `time` is in game seconds. */
  draw(time: number): void
}

/** A host that shows nothing, for an engine that is used without React. */
export function createBareHost(): Host {
  return {
    scene: new Scene(),
    camera: new PerspectiveCamera(),
    renderer: null,
    commit: (work) => work(),
    async withSaver() {
      throw new Error(
        'This engine has no scene to save, restart, record or replay. Use the engine of a <Game> or of renderGame.',
      )
    },
    draw() {},
  }
}
