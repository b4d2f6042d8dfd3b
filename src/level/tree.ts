/** Where something was written. Lines and columns count from 1. */
export interface Place {
  readonly file: string
  readonly line: number
  readonly column: number
}

/** One component of a level. */
export interface LevelNode {
  /** Unique in its level, and the same for the same node when the file is edited elsewhere. */
  id: string
  /** The component's name, such as `Actor`. */
  type: string
  /** As the JSX takes them, with angles in radians. Paths are as they were written, relative to the file. */
  props: Record<string, unknown>
  children: LevelNode[]
  place?: Place
}

/** What XML and scene settings are both read into. */
export interface LevelTree {
  name?: string
  nodes: LevelNode[]
}
