import type { AnimationClip, Object3D, Texture, WebGLRenderer } from 'three'
import type { Pace } from './pace.js'

/** A loaded model: right-handed, +Y up, in metres, with V running down its images. Actors copy its nodes and share the rest. */
export interface Model {
  readonly scene: Object3D
  readonly clips: AnimationClip[]
}

/** Where a model and its files come from: a running game, or the command line. */
export interface ModelSource {
  readonly url: string
  /** Null where there is no GPU. */
  readonly renderer: WebGLRenderer | null
  read(url: string): Promise<ArrayBuffer>
  /** The names in a folder, where they can be listed. */
  list?(folder: string): Promise<string[]>
  /** Makes a texture of an image file, top row first. */
  decode(data: ArrayBuffer): Promise<Texture>
  warn(message: string): void
  /** Spreads the stages of reading over frames. Default: each runs at once. */
  readonly pace?: Pace
}

/** Reads one format. What it throws continues `Could not load the model "…": `, and gives the place and the fix. */
export type ModelReader = (data: ArrayBuffer, source: ModelSource) => Promise<Model>
