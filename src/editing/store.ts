import { toError } from '../formats/describe.js'
import { resolvePath } from '../level/descriptions/paths.js'
import type { LevelNode, LevelTree } from '../level/tree.js'
import type { Content, GameOptions, LevelContent } from './contents.js'
import { firstState, type EditState, type Notice } from './state.js'
import { TreeIndex } from './tree-index.js'

const MOST_STEPS = 1000

type Selected = Pick<EditState, 'selection' | 'navSelection'>

/** A point that undo or redo can return to. */
interface Step extends Selected {
  readonly label: string
  readonly edited: ReadonlyMap<string, Content>
}

export interface OpenFile {
  /** What it holds until it is edited. */
  readonly first: Content
  /** What the disk holds, if that is one of our versions. */
  saved: Content | undefined
  /** Of the file that the edits were made to. Undefined where there is none yet. */
  revision: string | undefined
}

/** Edits that are undone as one. Each method does nothing once either has been called. */
export interface Gesture {
  end(): void
  /** Puts everything back as it was at the start. */
  cancel(): void
}

const steady = <T>(before: readonly T[], after: readonly T[]): readonly T[] =>
  before.length === after.length && before.every((item, i) => item === after[i]) ? before : after

/** The versions of the open files, their history, and the state that is worked out from them. */
export class Store {
  state: EditState
  readonly index = new TreeIndex()
  readonly files = new Map<string, OpenFile>()
  readonly listeners = new Set<() => void>()
  private edited: Step['edited'] = new Map()
  private readonly past: Step[] = []
  private readonly future: Step[] = []
  private readonly gestures: Step[] = []

  constructor(
    url: string,
    readonly game: GameOptions,
  ) {
    this.state = firstState(url)
  }

  get inGesture(): boolean {
    return this.gestures.length > 0
  }

  /** The URLs of the graphs that the level names now. */
  get graphUrls(): string[] {
    return Array.from(this.index.graphs, (node) => this.graphUrlOf(node))
  }

  graphUrlOf({ props }: LevelNode): string {
    return resolvePath(String(props.src), this.state.url)
  }

  contentOf(url: string): Content | undefined {
    return this.edited.get(url) ?? this.files.get(url)?.first
  }

  isDirty(url: string): boolean {
    return this.contentOf(url) !== this.files.get(url)?.saved
  }

  tell(level: Notice['level'], message: string): void {
    this.publish({ notice: { level, message } })
  }

  /** Runs an edit. One that throws has changed nothing, and its message becomes the notice. */
  attempt<T>(edit: () => T): T | undefined {
    try {
      if (this.state.status === 'loading') throw new Error('The level has not been read yet.')
      if (this.state.status === 'broken') throw new Error('The level cannot be edited until its file has been mended.')
      return edit()
    } catch (error) {
      this.tell('error', toError(error).message)
      return undefined
    }
  }

  commit(label: string, url: string, content: Content, changes: Partial<EditState> = {}): void {
    if (!this.inGesture) this.remember(this.here(label))
    this.edited = new Map(this.edited).set(url, content)
    this.publish(changes)
  }

  commitTree(label: string, tree: LevelTree, changes?: Partial<EditState>): void {
    const { url } = this.state
    const level = this.contentOf(url) as LevelContent
    if (tree !== level.tree) this.commit(label, url, { ...level, tree, bytes: undefined }, changes)
  }

  begin(label: string): Gesture {
    const start = this.here(label)
    this.gestures.push(start)
    const close = (): boolean => this.gestures.includes(start) && !!this.gestures.splice(this.gestures.indexOf(start))
    return {
      end: () => {
        if (!close()) return
        if (!this.inGesture && start.edited !== this.edited) this.remember(start)
        this.publish()
      },
      cancel: () => void (close() && this.goTo(start)),
    }
  }

  /** In a gesture it does nothing, since the gesture's next edit would be made to another version. */
  travel(way: 'undo' | 'redo'): void {
    const [from, to] = way === 'undo' ? [this.past, this.future] : [this.future, this.past]
    const step = this.inGesture ? undefined : from.pop()
    if (!step) return
    to.push(this.here(step.label))
    this.goTo(step)
  }

  publish(changes: Partial<EditState> = {}): void {
    const state = { ...this.state, ...changes }
    const level = this.contentOf(state.url) as LevelContent | undefined
    if (level && level.tree !== this.index.tree) this.index.follow(level.tree)
    const contents = [...this.files.keys()].map((url) => [url, this.contentOf(url)!] as const)
    const graphs = new Map(contents.flatMap(([url, each]) => (each.kind === 'graph' ? [[url, each.nodes]] : [])))
    const named = new Set([state.url, ...this.graphUrls])
    const problems = contents.flatMap(([url, each]) => (named.has(url) ? each.problems : []))
    const selection = state.selection.filter((id) => this.index.node(id))
    const outdated = state.outdated.filter((id) => this.index.node(id)?.props.src)
    const { navSelection } = state
    const nodes = navSelection && named.has(navSelection.graph) && graphs.get(navSelection.graph)
    const ids = new Set(nodes ? nodes.map(({ id }) => id) : [])
    this.state = {
      ...state,
      status: !level ? 'loading' : level.broken ? 'broken' : 'ready',
      tree: this.index.tree,
      graphs: [...graphs].every(([url, each]) => state.graphs.get(url) === each) ? state.graphs : graphs,
      problems: steady(state.problems, problems),
      selection: steady(this.state.selection, selection),
      outdated: steady(this.state.outdated, outdated),
      navSelection: navSelection?.nodes.every((id) => ids.has(id)) ? navSelection : undefined,
      undoLabel: this.past.at(-1)?.label,
      redoLabel: this.future.at(-1)?.label,
      dirty: contents.some(([url]) => this.isDirty(url)),
    }
    for (const listener of this.listeners) listener()
  }

  private here(label: string): Step {
    const { selection, navSelection } = this.state
    return { label, edited: this.edited, selection, navSelection }
  }

  private remember(step: Step): void {
    if (this.past.push(step) > MOST_STEPS) this.past.shift()
    this.future.length = 0
  }

  private goTo({ edited, selection, navSelection }: Step): void {
    this.edited = edited
    this.publish({ selection, navSelection })
  }
}
