import type { LevelNode, LevelTree } from '../level/tree.js'
import type { TreeIndex } from './tree-index.js'

export interface TreeChange {
  /** New props, by id. */
  readonly props?: ReadonlyMap<string, LevelNode['props']>
  /** Nodes to take from where they are. They may be put back by `insert`. */
  readonly remove?: readonly LevelNode[]
  /** Nodes to put in a parent, before one of its children or else last. */
  readonly insert?: readonly { parent?: string; before?: LevelNode; nodes: readonly LevelNode[] }[]
}

/** The tree after a change. Only the lists above what changed are copied. */
export function changeTree(index: TreeIndex, { props, remove = [], insert = [] }: TreeChange): LevelTree {
  /** By parent: what stands in the place of a child. `undefined` is the place after the last. */
  const lists = new Map<string | undefined, Map<LevelNode | undefined, LevelNode[]>>()
  const removed = new Set(remove)
  const slot = (parent: string | undefined, child: LevelNode | undefined): LevelNode[] => {
    if (!lists.has(parent)) {
      lists.set(parent, new Map())
      if (parent !== undefined) slot(index.parentOf(parent), index.node(parent))
    }
    const slots = lists.get(parent)!
    if (!slots.has(child)) slots.set(child, [])
    return slots.get(child)!
  }
  for (const id of props?.keys() ?? []) slot(index.parentOf(id), index.node(id))
  for (const node of remove) slot(index.parentOf(node.id), node)
  for (const { parent, before, nodes } of insert) {
    const inserted = slot(parent, before)
    for (const node of nodes) inserted.push(node)
  }

  const rebuilt = (node: LevelNode): LevelNode => ({
    ...node,
    props: props?.get(node.id) ?? node.props,
    children: listOf(node.id, node.children),
  })
  function listOf(parent: string | undefined, nodes: LevelNode[]): LevelNode[] {
    const slots = lists.get(parent)
    if (!slots) return nodes
    const standing = (node: LevelNode | undefined): LevelNode[] => [
      ...slots.get(node)!.map(rebuilt),
      ...(node && !removed.has(node) ? [rebuilt(node)] : []),
    ]
    if (slots.size === 1) {
      // The usual edit, at the speed of copying memory.
      const [node] = slots.keys()
      const at = node ? nodes.indexOf(node) : nodes.length
      return nodes.slice(0, at).concat(standing(node), nodes.slice(at + 1))
    }
    const list: LevelNode[] = []
    for (const node of [...nodes, undefined]) {
      if (slots.has(node)) for (const each of standing(node)) list.push(each)
      else if (node) list.push(node)
    }
    return list
  }
  const nodes = listOf(undefined, index.tree.nodes)
  return nodes === index.tree.nodes ? index.tree : { ...index.tree, nodes }
}
