import fc from 'fast-check'
import { expect, test } from 'vitest'
import { listRows } from '../editor/ui/tree-rows.js'

/** Each node's parent is an earlier one, or -1 for none. */
const forest = fc.array(fc.record({ pick: fc.nat(), open: fc.boolean(), wanted: fc.boolean() }), { maxLength: 40 })

test('a tree has the rows that recursion gives, folded or filtered', () => {
  const property = fc.property(forest, (nodes) => {
    const childrenOf = (parent: number) => [...nodes.keys()].filter((id) => (nodes[id].pick % (id + 1)) - 1 === parent)
    const shape = { roots: childrenOf(-1), idOf: (id: number) => id, childrenOf }
    const isOpen = (id: number) => nodes[id].open
    const holdsMatch = (id: number): boolean => nodes[id].wanted || childrenOf(id).some(holdsMatch)
    const walk = (parent: number, depth: number, filtered: boolean): number[][] =>
      childrenOf(parent)
        .filter((id) => !filtered || holdsMatch(id))
        .flatMap((id) => [[id, depth], ...(filtered || isOpen(id) ? walk(id, depth + 1, filtered) : [])])
    const rows = (filter?: (id: number) => boolean) =>
      listRows(shape, isOpen, filter).map(({ id, depth }) => [id, depth])
    expect(rows()).toEqual(walk(-1, 0, false))
    expect(rows((id) => nodes[id].wanted)).toEqual(walk(-1, 0, true))
  })
  fc.assert(property, { seed: 1 })
})
