import { FARTHEST, MOST_NODES, type PlainNode } from '../formats/nav/graph-data.js'
import { fileNameOf } from './file-names.js'
import type { EditState } from './state.js'
import type { Store } from './store.js'

function checked(position: readonly number[]): number[] {
  if (position.length === 3 && position.every((each) => Math.abs(each) <= FARTHEST))
    return position.map((each) => each + 0)
  throw new Error('A navigation node needs a position of 3 numbers.')
}

function checkIds(nodes: readonly PlainNode[], ids: Iterable<number>): void {
  const missing = new Set(ids)
  for (const { id } of nodes) missing.delete(id)
  if (missing.size > 0) throw new Error(`There is no navigation node ${[...missing][0]}.`)
}

const joined = (node: PlainNode, to: number): PlainNode =>
  node.reachable.includes(to) ? node : { ...node, reachable: [...node.reachable, to] }

const parted = (node: PlainNode, gone: (id: number) => boolean): PlainNode =>
  node.reachable.some(gone) ? { ...node, reachable: node.reachable.filter((id) => !gone(id)) } : node

/** Edits navigation graphs. Each is named by its URL, and positions are as its file holds them, in metres. */
export class GraphEdits {
  constructor(private readonly store: Store) {}

  /** The URL of a `<NavGraph>`'s file, given the element's id. It is the key in `state.graphs`. */
  urlOf(id: string): string | undefined {
    const node = this.store.index.node(id)
    return node?.type === 'NavGraph' ? this.store.graphUrlOf(node) : undefined
  }

  select(graph: string, nodes: readonly number[]): void {
    this.store.publish({ navSelection: nodes.length > 0 ? { graph, nodes } : undefined })
  }

  /** Adds a node, linked both ways to each of `linkTo`, selects it, and returns its id. */
  addNode(graph: string, position: readonly number[], linkTo: readonly number[] = []): number | undefined {
    const id = (this.store.state.graphs.get(graph)?.at(-1)?.id ?? 0) + 1
    const add = (nodes: readonly PlainNode[]): PlainNode[] => {
      checkIds(nodes, linkTo)
      if (nodes.length >= MOST_NODES || !Number.isSafeInteger(id)) throw new Error('The graph is full.')
      const node = { id, position: checked(position), reachable: [...new Set(linkTo)] }
      return [...nodes.map((each) => (linkTo.includes(each.id) ? joined(each, id) : each)), node]
    }
    return this.edit('Add a navigation node', graph, add, { navSelection: { graph, nodes: [id] } }) ? id : undefined
  }

  /** Takes new positions by id. */
  moveNodes(graph: string, positions: ReadonlyMap<number, readonly number[]>): boolean {
    return this.edit('Move navigation nodes', graph, (nodes) => {
      checkIds(nodes, positions.keys())
      return nodes.map((node) => {
        const position = positions.has(node.id) && checked(positions.get(node.id)!)
        return position && position.some((each, i) => each !== node.position[i]) ? { ...node, position } : node
      })
    })
  }

  /** Their links go with them. */
  removeNodes(graph: string, ids: readonly number[]): boolean {
    const gone = new Set(ids)
    return this.edit('Delete navigation nodes', graph, (nodes) =>
      nodes.filter(({ id }) => !gone.has(id)).map((node) => parted(node, (id) => gone.has(id))),
    )
  }

  /** Links two nodes both ways, or with `oneWay` only from the first to the second. */
  link(graph: string, from: number, to: number, { oneWay = false } = {}): boolean {
    return this.edit('Link navigation nodes', graph, (nodes) => {
      checkIds(nodes, [from, to])
      if (from === to) throw new Error('A navigation node cannot be linked to itself.')
      const back = (node: PlainNode): PlainNode => (oneWay ? parted(node, (id) => id === from) : joined(node, from))
      return nodes.map((node) => (node.id === from ? joined(node, to) : node.id === to ? back(node) : node))
    })
  }

  /** Parts two nodes both ways. */
  unlink(graph: string, a: number, b: number): boolean {
    return this.edit('Unlink navigation nodes', graph, (nodes) =>
      nodes.map((node) => parted(node, (id) => (node.id === a && id === b) || (node.id === b && id === a))),
    )
  }

  private edit(
    label: string,
    url: string,
    change: (nodes: readonly PlainNode[]) => PlainNode[],
    changes?: Partial<EditState>,
  ): boolean {
    return !!this.store.attempt(() => {
      const content = this.store.contentOf(url)
      if (content?.kind !== 'graph') throw new Error(`${fileNameOf(url)} has not been read yet.`)
      if (content.broken) throw new Error(`${fileNameOf(url)} cannot be edited until its mistakes have been mended.`)
      const nodes = change(content.nodes)
      if (nodes.length !== content.nodes.length || nodes.some((node, i) => node !== content.nodes[i]))
        this.store.commit(label, url, { ...content, nodes, bytes: undefined }, changes)
      return true
    })
  }
}
