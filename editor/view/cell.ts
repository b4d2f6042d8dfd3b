import type { Object3D } from 'three'
import { Signal } from '../../src/kernel/signal.js'
import type { LevelNode } from '../../src/level/tree.js'
import type { SceneIndex } from './scene-index.js'

/** What a node is rendered from. */
export interface Shown {
  /** As its component takes them. Undefined while it waits for its code or its graph. */
  readonly props: LevelNode['props'] | undefined
  readonly children: readonly Cell[]
  /** A new value mounts it again. */
  readonly life: number
}

const NOTHING: Shown = { props: undefined, children: [], life: 0 }

const SHELF_SIZE = 128

/**
 * React visits every sibling of a component that it renders, so a long list is rendered in groups. A node keeps its
 * group, since a change would mount it again.
 */
export function shelve(siblings: readonly Cell[]): void {
  const counts: number[] = []
  for (const { shelf } of siblings) if (shelf !== undefined) counts[shelf] = (counts[shelf] ?? 0) + 1
  let last = Math.max(0, counts.length - 1)
  for (const cell of siblings) {
    if (cell.shelf !== undefined) continue
    if (counts[last] >= SHELF_SIZE) last++
    cell.shelf = last
    counts[last] = (counts[last] ?? 0) + 1
  }
}

/** A store for one node of the level, so that an edit renders that node alone. */
export class Cell {
  shown = NOTHING
  /** Its `startOf` when it was last mounted. */
  start: string | undefined
  /** The navigation graph that it was mounted on, for those that may start on one of its nodes. */
  graph: unknown
  /** Which group of its siblings it is rendered in. */
  shelf: number | undefined
  /** Whether its component has thrown. */
  broken = false
  private readonly changed = new Signal()

  constructor(
    public node: LevelNode,
    private readonly index: SceneIndex,
  ) {}

  readonly subscribe = (listener: () => void): (() => void) => this.changed.add(listener)

  readonly get = (): Shown => this.shown

  readonly ref = (object: Object3D): (() => void) => this.index.add(this.node.id, object)

  show(changes: Partial<Shown>): void {
    this.shown = { ...this.shown, ...changes }
    this.changed.emit()
  }
}
