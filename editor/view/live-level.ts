import { ON_DEMAND } from '../../components/level/built-in.js'
import type { Kit } from '../../components/level/use-kit.js'
import { Assets } from '../../src/assets/assets.js'
import type { MemoryFiles } from '../../src/editing/memory-files.js'
import type { EditSession, EditState } from '../../src/editing/session.js'
import type { Engine } from '../../src/kernel/engine.js'
import { Signal } from '../../src/kernel/signal.js'
import { resolvePaths } from '../../src/level/descriptions/paths.js'
import type { LevelNode } from '../../src/level/tree.js'
import { createNavGraph } from '../../src/navigation/graph/nav-graph.js'
import type { NavNode } from '../../src/navigation/graph/read-nodes.js'
import { DrawnNode } from '../../src/render/drawn-node.js'
import { Cell, shelve } from './cell.js'
import { SceneIndex } from './scene-index.js'
import { startOf, takesStart } from './starts.js'

const NO_PROPS = {}
export const BAKED = ['Lightmap', 'NavMesh']

/** Another URL for the same file, which no cache has seen. */
const afresh = (url: string, count: number): string =>
  count > 0 && !/^(data|blob):|[?#]/.test(url) ? `${url}?v=${count}` : url

/** Follows a session's tree in one engine, and tells only the nodes that have changed. */
export class LiveLevel {
  readonly index = new SceneIndex()
  readonly root: Cell
  /** All but the plain actors, of which there are too many to look through after each edit. */
  readonly notable = new Set<Cell>()
  /** A node has been given something new to show. */
  readonly changed = new Signal()
  /** While true, what is costly to make again waits. */
  dragging = false
  private readonly cells = new Map<string, Cell>()
  private readonly graphs = new WeakMap<object, unknown>()
  private state: EditState | undefined
  private readonly retries = new Map<string, number>()

  constructor(
    readonly engine: Engine,
    readonly session: EditSession,
    private kit: Kit,
  ) {
    this.root = new Cell({ id: '', type: 'Level', props: NO_PROPS, children: [] }, this.index)
    const { contents } = session.files as Partial<MemoryFiles>
    if (contents) engine.system(Assets).inMemory = (url) => contents.get(url.split('?')[0])
  }

  /** Resolves when the level has been read and its components have arrived, and follows it from then on. */
  async start(signal: AbortSignal): Promise<void> {
    await this.session.open()
    await this.kit.reader.prepare(this.session.state.tree.nodes)
    if (signal.aborted) return
    signal.addEventListener('abort', this.session.subscribe(this.follow))
    this.follow()
  }

  setKit(kit: Kit): void {
    this.kit = kit
  }

  isOwn(type: string): boolean {
    return Object.hasOwn(this.kit.components, type) && type !== 'Physics'
  }

  ofType(...types: string[]): Cell[] {
    return [...this.notable].filter(({ node }) => types.includes(node.type))
  }

  /** Asks again for the models that could not be loaded, whose files may have been mended. */
  retry(): void {
    const failed = [...this.cells.values()].filter(({ node }) => {
      const [object] = typeof node.props.model === 'string' ? this.index.objectsOf(node.id) : []
      return object instanceof DrawnNode && object.content?.failed
    })
    if (failed.length === 0) return
    for (const url of new Set(failed.map(({ node }) => this.session.urlOf(node.props.model as string))))
      this.retries.set(url, (this.retries.get(url) ?? 0) + 1)
    for (const cell of failed) cell.show({ props: this.propsOf(cell) })
    this.changed.emit()
  }

  /** The URL that a model is loaded from now. */
  modelUrl(url: string): string {
    return afresh(url, this.retries.get(url) ?? 0)
  }

  readonly follow = (): void => {
    const [before, state] = [this.state, this.session.state]
    this.state = state
    if (state.tree !== before?.tree) this.visit(this.root, { ...this.root.node, children: state.tree.nodes })
    if (state.bakes !== before?.bakes)
      for (const cell of this.ofType(...BAKED)) cell.show({ props: this.propsOf(cell) })
    if (!this.dragging) for (const cell of this.notable) this.review(cell)
    this.changed.emit()
  }

  private visit(cell: Cell, node: LevelNode, isNew = false): void {
    const before = cell.node
    cell.node = node
    const edited = isNew || node.props !== before.props || node.type !== before.type
    const old = cell.shown.children
    const children = node.children.map((child, i) => {
      if (!isNew && child === before.children[i]) return old[i]
      let inner = this.cells.get(child.id)
      if (!inner) {
        this.cells.set(child.id, (inner = new Cell(child, this.index)))
        this.visit(inner, child, true)
      } else if (inner.node !== child) this.visit(inner, child)
      return inner
    })
    if (children.length !== old.length || children.some((child, i) => child !== old[i])) {
      shelve(children)
      cell.show({ children })
      for (const child of old) this.forgetIfGone(child)
    }
    if (!edited) return
    // A drag that is cancelled ends with the props that it began with, but has moved the agent off its patrol.
    if (!isNew && node.type === 'NavAgent' && node.props.position !== before.props.position) cell.start = ''
    cell.show({ props: this.propsOf(cell) })
    const { shape, model, animation } = node.props
    const plain = node.type === 'Actor' && !this.isOwn('Actor') && (shape ?? model) && !animation
    if (plain) this.notable.delete(cell)
    else this.notable.add(cell)
  }

  private forgetIfGone(cell: Cell): void {
    if (this.session.node(cell.node.id)) return
    this.cells.delete(cell.node.id)
    this.notable.delete(cell)
    for (const child of cell.shown.children) this.forgetIfGone(child)
  }

  /** Undefined while something that it needs is on its way. */
  private propsOf(cell: Cell): LevelNode['props'] | undefined {
    const { node } = cell
    const { url, bakes } = this.session.state
    if (!this.kit.find(node.type) && Object.hasOwn(ON_DEMAND, node.type)) return void this.load(cell)
    const props = resolvePaths(node, url, this.session.components)
    const { model, src } = props
    if (typeof model === 'string' && this.retries.has(model)) return { ...props, model: this.modelUrl(model) }
    if (typeof src === 'string' && BAKED.includes(node.type)) return { ...props, src: afresh(src, bakes) }
    if (node.type !== 'NavGraph') return props
    const graph = this.graphOf(node)
    return graph ? { ...props, src: undefined, graph } : undefined
  }

  /** The graph as it has been edited, which its file may not have yet. */
  private graphOf(node: LevelNode): unknown {
    const nodes = this.session.state.graphs.get(this.session.nav.urlOf(node.id) ?? '')
    if (nodes && !this.graphs.has(nodes)) this.graphs.set(nodes, createNavGraph(nodes as readonly NavNode[]))
    return nodes && this.graphs.get(nodes)
  }

  private async load(cell: Cell): Promise<void> {
    const release = this.engine.loading.hold()
    try {
      await this.kit.reader.prepare([cell.node])
      cell.show({ props: this.propsOf(cell) })
      this.changed.emit()
    } catch (error) {
      this.engine.log.error(`Could not load the code of <${cell.node.type}>`, error)
    }
    release()
  }

  /** What takes its seed or its start as it mounts is mounted again, and so looks as it will in the game. */
  private review(cell: Cell): void {
    const { type } = cell.node
    if (type === 'NavGraph' && this.kit.find(type) && cell.shown.props?.graph !== this.graphOf(cell.node))
      cell.show({ props: this.propsOf(cell) })
    const mayWalk = type === 'NavAgent' || type === 'Level' || this.isOwn(type)
    if (!this.engine.editing || !(mayWalk || takesStart(cell.node))) return
    const [start, graph] = [startOf(this.session, cell.node), mayWalk ? this.graphAround(cell.node) : undefined]
    if (cell.start !== undefined && (cell.start !== start || cell.graph !== graph))
      cell.show({ life: cell.shown.life + 1 })
    cell.start = start
    cell.graph = graph
  }

  private graphAround({ id }: LevelNode): unknown {
    const parent = this.session.parentOf(id)
    return parent && (parent.type === 'NavGraph' ? this.graphOf(parent) : this.graphAround(parent))
  }
}
