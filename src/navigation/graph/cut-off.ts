import type { GraphData } from '../../formats/nav/graph-data.js'
import { Components } from './components.js'
import { flood, measureEdges, reverseEdges } from './edges.js'

/** Nodes that are joined to each other, and cut off from the main part in the same way. */
export interface CutOff {
  readonly ids: readonly number[]
  readonly canBeReached: boolean
  readonly canGetBack: boolean
}

export interface Survey {
  /** The ids of the largest set of nodes that can all reach each other. Of equals, the one with the lowest id. */
  readonly main: readonly number[]
  readonly cutOff: readonly CutOff[]
}

export function findCutOff(data: GraphData): Survey {
  const { ids } = data
  if (ids.length === 0) return { main: [], cutOff: [] }
  const { groups, count } = new Components(data, new Uint8Array(data.targets.length))
  const sizes = new Int32Array(count)
  for (const group of groups) sizes[group]++
  const hub = groups.reduce((best, group, node) => (sizes[group] > sizes[groups[best]] ? node : best), 0)

  const sets = [data, reverseEdges(measureEdges(data))]
  const [reached, returning] = sets.map((links) => {
    const labels = new Int32Array(ids.length).fill(-1)
    flood(hub, [links], labels, 1)
    return Array.from(labels, (label) => label === 1)
  })

  const cutOff: (CutOff & { ids: number[] })[] = []
  for (const [canBeReached, canGetBack] of [
    [false, false],
    [false, true],
    [true, false],
  ]) {
    const isLike = (node: number): boolean => reached[node] === canBeReached && returning[node] === canGetBack
    const parts = groups.map((_, node) => (isLike(node) ? -1 : 0))
    ids.forEach((id, node) => {
      if (!isLike(node)) return
      if (parts[node] < 0) flood(node, sets, parts, cutOff.push({ ids: [], canBeReached, canGetBack }) - 1)
      cutOff[parts[node]].ids.push(id)
    })
  }
  const main = Array.from(ids).filter((_, node) => groups[node] === groups[hub])
  return { main, cutOff: cutOff.toSorted((a, b) => a.ids[0] - b.ids[0]) }
}
