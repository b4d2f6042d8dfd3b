import { Vector3 } from 'three'
import type { PlainNode } from '../formats/nav/graph-data.js'
import type { LevelNode } from '../level/tree.js'
import { patrols, worldOf } from './keep-place.js'

/** Where the last of `line`, an agent, begins its patrol, in its parent's space. */
function startOf(
  line: readonly LevelNode[],
  graphOf: (graph: LevelNode) => readonly PlainNode[],
): number[] | undefined {
  const [goal] = line.at(-1)!.props.patrol as (number | number[])[]
  const ground = line.findLastIndex(({ type }) => type === 'NavGraph' || type === 'NavMesh')
  if (ground < 0) return undefined
  const nodes = line[ground].type === 'NavGraph' ? graphOf(line[ground]) : []
  if (nodes.length === 0) return typeof goal === 'number' ? undefined : goal
  const toGraph = worldOf(line.slice(ground + 1, -1))
  let start = nodes.find(({ id }) => id === goal)
  if (typeof goal !== 'number') {
    const place = new Vector3().fromArray(goal).applyMatrix4(toGraph)
    const away = ({ position }: PlainNode): number => place.distanceTo(new Vector3().fromArray(position))
    for (const node of nodes) if (!start || away(node) < away(start)) start = node
  }
  return start && new Vector3().fromArray(start.position).applyMatrix4(toGraph.invert()).toArray()
}

/** A node and those above it, with a `position` for each agent that has none because it starts on its patrol. */
export function withAgentStarts(
  line: readonly LevelNode[],
  graphOf: (graph: LevelNode) => readonly PlainNode[],
): LevelNode[] {
  const placed: LevelNode[] = []
  for (const node of line) {
    const position = patrols(node) && !node.props.position && startOf([...placed, node], graphOf)
    placed.push(position ? { ...node, props: { ...node.props, position } } : node)
  }
  return placed
}
