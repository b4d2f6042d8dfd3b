import type { GraphData } from '../../formats/nav/graph-data.js'

export type Links = Pick<GraphData, 'firstEdge' | 'targets'>

export interface Edges extends Links {
  /** In metres. */
  readonly lengths: Float64Array
}

export function measureEdges({ positions, firstEdge, targets }: GraphData): Edges {
  const lengths = new Float64Array(targets.length)
  for (let node = 0; node + 1 < firstEdge.length; node++) {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      const x = positions[targets[edge] * 3] - positions[node * 3]
      const y = positions[targets[edge] * 3 + 1] - positions[node * 3 + 1]
      const z = positions[targets[edge] * 3 + 2] - positions[node * 3 + 2]
      // Math.hypot rounds differently from one engine to the next.
      lengths[edge] = Math.sqrt(x * x + y * y + z * z)
    }
  }
  return { firstEdge, targets, lengths }
}

/** The same edges, turned round. */
export function reverseEdges(edges: Edges): Edges {
  const firstEdge = new Int32Array(edges.firstEdge.length)
  const targets = new Int32Array(edges.targets.length)
  const lengths = new Float64Array(targets.length)
  for (let edge = 0; edge < targets.length; edge++) firstEdge[edges.targets[edge] + 1]++
  for (let node = 1; node < firstEdge.length; node++) firstEdge[node] += firstEdge[node - 1]
  const next = firstEdge.slice()
  for (let node = 0; node + 1 < firstEdge.length; node++) {
    for (let edge = edges.firstEdge[node]; edge < edges.firstEdge[node + 1]; edge++) {
      const place = next[edges.targets[edge]]++
      targets[place] = node
      lengths[place] = edges.lengths[edge]
    }
  }
  return { firstEdge, targets, lengths }
}

/** How many edges have none that leads back. */
export function countOneWay(edges: Links, reversed: Links): number {
  const leadsTo = new Int32Array(edges.firstEdge.length).fill(-1)
  let count = 0
  for (let node = 0; node + 1 < leadsTo.length; node++) {
    for (let edge = reversed.firstEdge[node]; edge < reversed.firstEdge[node + 1]; edge++) {
      leadsTo[reversed.targets[edge]] = node
    }
    for (let edge = edges.firstEdge[node]; edge < edges.firstEdge[node + 1]; edge++) {
      if (leadsTo[edges.targets[edge]] !== node) count++
    }
  }
  return count
}

/** Gives `label` to every node with none (-1) that `start` leads to, by any of the sets of links. */
export function flood(start: number, sets: readonly Links[], labels: Int32Array, label: number): void {
  const waiting = [start]
  labels[start] = label
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    for (const { firstEdge, targets } of sets) {
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        if (labels[targets[edge]] >= 0) continue
        labels[targets[edge]] = label
        waiting.push(targets[edge])
      }
    }
  }
}
