import type { LevelNode, LevelTree } from '../level/tree.js'

interface Entry {
  readonly node: LevelNode
  readonly parent: string | undefined
}

/** The nodes of each list that the other does not hold. */
function differing(before: readonly LevelNode[], after: readonly LevelNode[]): [LevelNode[], LevelNode[]] {
  let [start, end] = [0, 0]
  const shorter = Math.min(before.length, after.length)
  while (start < shorter && before[start] === after[start]) start++
  while (end < shorter - start && before[before.length - 1 - end] === after[after.length - 1 - end]) end++
  const [was, is] = [before, after].map((list) => list.slice(start, list.length - end))
  if (was.length === is.length)
    return [was.filter((node, i) => node !== is[i]), is.filter((node, i) => node !== was[i])]
  const [old, fresh] = [new Set(was), new Set(is)]
  return [was.filter((node) => !fresh.has(node)), is.filter((node) => !old.has(node))]
}

/** Finds nodes by id. It follows a tree from version to version, and visits only what differs. */
export class TreeIndex {
  tree: LevelTree = { nodes: [] }
  /** The `<NavGraph>`s. */
  readonly graphs = new Set<LevelNode>()
  private readonly entries = new Map<string, Entry>()
  private readonly names = new Map<unknown, number>()

  get size(): number {
    return this.entries.size
  }

  node(id: string | undefined): LevelNode | undefined {
    return this.entries.get(id!)?.node
  }

  parentOf(id: string): string | undefined {
    return this.entries.get(id)?.parent
  }

  childrenOf(id: string | undefined): LevelNode[] {
    return this.node(id)?.children ?? this.tree.nodes
  }

  /** A node and those above it, outermost first. */
  lineOf(id: string | undefined): LevelNode[] {
    const line: LevelNode[] = []
    for (let entry = this.entries.get(id!); entry; entry = this.entries.get(entry.parent!)) line.unshift(entry.node)
    return line
  }

  hasName(name: string): boolean {
    return this.names.has(name)
  }

  /** Those of `ids` that exist and are not inside another of them, in the order of the file. */
  outermost(ids: Iterable<string>): LevelNode[] {
    const chosen = new Set(ids)
    const above = new Set([...chosen].flatMap((id) => this.lineOf(this.parentOf(id))))
    const visit = (nodes: LevelNode[]): LevelNode[] =>
      nodes
        .filter((node) => chosen.has(node.id) || above.has(node))
        .flatMap((node) => (chosen.has(node.id) ? [node] : visit(node.children)))
    if (chosen.size !== 1) return visit(this.tree.nodes)
    return [...chosen].flatMap((id) => this.node(id) ?? [])
  }

  follow(tree: LevelTree): void {
    const [gone, come]: Entry[][] = [[], []]
    const compare = (before: LevelNode[], after: LevelNode[], parent: string | undefined): void => {
      if (before === after) return
      const [was, is] = differing(before, after)
      const old = new Map(was.map((node) => [node.id, node]))
      for (const node of was) gone.push({ node, parent })
      for (const node of is) {
        come.push({ node, parent })
        compare(old.get(node.id)?.children ?? [], node.children, node.id)
        old.delete(node.id)
      }
      for (const node of old.values()) compare(node.children, [], node.id)
    }
    compare(this.tree.nodes, tree.nodes, undefined)
    // A node that moved is in both.
    for (const { node } of gone) {
      this.entries.delete(node.id)
      this.graphs.delete(node)
      this.count(node, -1)
    }
    for (const entry of come) {
      this.entries.set(entry.node.id, entry)
      if (entry.node.type === 'NavGraph') this.graphs.add(entry.node)
      this.count(entry.node, 1)
    }
    this.tree = tree
  }

  private count({ props: { name } }: LevelNode, change: number): void {
    if (name === undefined) return
    const count = (this.names.get(name) ?? 0) + change
    if (count > 0) this.names.set(name, count)
    else this.names.delete(name)
  }
}
