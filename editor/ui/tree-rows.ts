import type { ReactNode } from 'react'

export type TreeId = string | number

/** How a row looks. Only the rows in view are asked for. */
export interface TreeLabel {
  text: string
  icon?: ReactNode
  /** At the far end of the row. */
  detail?: ReactNode
  dim?: boolean
  /** What renaming starts from. Default `text`. */
  name?: string
}

/** How a tree reads items of any shape. */
export interface TreeShape<Item, Id extends TreeId> {
  roots: readonly Item[]
  idOf: (item: Item) => Id
  childrenOf: (item: Item) => readonly Item[]
}

export interface TreeRow<Item, Id extends TreeId> {
  item: Item
  id: Id
  depth: number
  parent: TreeRow<Item, Id> | undefined
  /** Undefined for a leaf. */
  open: boolean | undefined
  /** Its place among its siblings, from 0, and how many they are. */
  place: number
  siblings: number
}

/** The rows that open branches show, in order. With `filter`, they are the matches and their ancestors. */
export function listRows<Item, Id extends TreeId>(
  { roots, idOf, childrenOf }: TreeShape<Item, Id>,
  isOpen: (id: Id, item: Item, depth: number) => boolean,
  filter?: (item: Item) => boolean,
): TreeRow<Item, Id>[] {
  type Row = TreeRow<Item, Id>
  const rows: Row[] = []
  const kept = new Set<Row>()
  // A stack rather than recursion, since a tree can be thousands deep.
  const stack: Row[] = []
  const push = (items: readonly Item[], parent?: Row): void => {
    const depth = parent ? parent.depth + 1 : 0
    for (let place = items.length - 1; place >= 0; place--) {
      const item = items[place]
      stack.push({ item, id: idOf(item), depth, parent, open: undefined, place, siblings: items.length })
    }
  }
  push(roots)
  for (let row = stack.pop(); row; row = stack.pop()) {
    rows.push(row)
    const children = childrenOf(row.item)
    if (filter?.(row.item)) {
      for (let up: Row | undefined = row; up && !kept.has(up); up = up.parent) kept.add(up)
    }
    if (children.length > 0 && !filter) row.open = isOpen(row.id, row.item, row.depth)
    if (filter || row.open) push(children, row)
  }
  if (!filter) return rows
  for (const { parent } of kept) if (parent) parent.open = true
  return rows.filter((row) => kept.has(row))
}
