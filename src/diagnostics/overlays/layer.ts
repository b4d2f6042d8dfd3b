import type { Object3D } from 'three'
import type { Engine } from '../../kernel/engine.js'
import type { Heap } from '../../memory/heap.js'

/** One overlay, for as long as it is on. */
export interface Layer {
  /** Runs after the scene has been drawn, and before the overlays are. */
  update(): void
  free(): void
}

/** What a layer draws with. */
export interface Easel {
  readonly engine: Engine
  readonly heap: Heap
  /** The overlays' own scene. The game's scene never holds any of them. */
  readonly root: Object3D
}

/** What is drawn over what. The navigation view has its own, between `wires` and `highlight`. */
export const ORDER = { wash: -1, wires: 1, highlight: 1e6, inset: 2e6 } as const

/** For an overlay that needs a GPU, where there is none. */
export const NOTHING: Layer = { update() {}, free() {} }
