import type { Problem } from '../formats/lua/problems.js'
import type { PlainNode } from '../formats/nav/graph-data.js'
import type { LevelTree } from '../level/tree.js'
import type { BakeProgress } from './files.js'

export type Tool = 'move' | 'rotate' | 'scale' | 'nav'

export interface Snapping {
  readonly on: boolean
  /** In metres. */
  readonly move: number
  /** In radians. */
  readonly rotate: number
  readonly scale: number
}

/** What is neither saved nor undone. */
export interface ToolState {
  readonly tool: Tool
  readonly space: 'world' | 'local'
  readonly snapping: Snapping
  readonly playing: boolean
}

/** Nodes that are selected in one navigation graph. */
export interface NavSelection {
  /** The graph's URL. */
  readonly graph: string
  readonly nodes: readonly number[]
}

/** A file that is not saved until the user has chosen between two versions, with `session.resolve`. */
export interface Conflict {
  readonly url: string
  /** `changed` on disk while it had edits, or `handwritten` Lua whose comments or code saving would lose. */
  readonly kind: 'changed' | 'handwritten'
  readonly message: string
}

/** Something to tell the user. Each is a new object, even with the same words. */
export interface Notice {
  readonly level: 'info' | 'warning' | 'error'
  readonly message: string
}

/** A new object after each change, whose unchanged fields keep their identity. */
export interface EditState extends ToolState {
  /** `broken` cannot be edited: `problems` says why, and it opens when the file is mended. */
  readonly status: 'loading' | 'ready' | 'broken'
  /** Where the level is saved, and what its paths are relative to. For scene settings, the XML beside them. */
  readonly url: string
  /** Never changed in place. Nodes that an edit did not touch keep their identity. Paths are as written. */
  readonly tree: LevelTree
  /** The nodes of each `<NavGraph>`'s file, by URL, once it has been read. A missing file has none. */
  readonly graphs: ReadonlyMap<string, readonly PlainNode[]>
  readonly problems: readonly Problem[]
  /** Ids in the order of choosing, so the last is the active one. */
  readonly selection: readonly string[]
  readonly navSelection: NavSelection | undefined
  /** What undo and redo would do, such as `Delete crate`. */
  readonly undoLabel: string | undefined
  readonly redoLabel: string | undefined
  /** Whether the level or a graph has unsaved edits. */
  readonly dirty: boolean
  readonly saving: boolean
  readonly conflicts: readonly Conflict[]
  readonly baking: BakeProgress | undefined
  /** How many bakes have finished. Lightmaps and navmeshes must be fetched again when it rises. */
  readonly bakes: number
  /** The ids of the `<Lightmap>` and `<NavMesh>` elements whose files were baked from another scene, as a view has found. */
  readonly outdated: readonly string[]
  /** The latest news, such as why an edit was refused. */
  readonly notice: Notice | undefined
}

export const firstState = (url: string): EditState => ({
  status: 'loading',
  url,
  tree: { nodes: [] },
  graphs: new Map(),
  problems: [],
  selection: [],
  navSelection: undefined,
  undoLabel: undefined,
  redoLabel: undefined,
  dirty: false,
  saving: false,
  conflicts: [],
  baking: undefined,
  bakes: 0,
  outdated: [],
  notice: undefined,
  tool: 'move',
  space: 'world',
  snapping: { on: true, move: 0.25, rotate: Math.PI / 12, scale: 0.1 },
  playing: false,
})

/** The label of the step that brings a draft back. */
export const RESTORING = 'Restore unsaved edits'
