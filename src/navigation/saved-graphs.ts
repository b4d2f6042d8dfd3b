import { SavedState, type Identities } from '../contracts/saved.js'
import { is, type Shaped } from '../formats/shape.js'
import type { Engine } from '../kernel/engine.js'
import { arrange } from '../scene/in-order.js'
import { NavGraphObject } from './graph-node.js'
import { GraphWalker } from './graph-walker.js'
import type { Graph } from './graph/nav-graph.js'
import { Navigation, type Troop } from './navigation.js'
import { agentsOf, idsOf, keepWalkers, NavigationOrder } from './saved-agents.js'
import { savedGraphWalker } from './saved-graph-walker.js'

/** By the nodes' ids, which outlast edits of the graph. */
const savedGraph = is.object({
  closedNodes: is.list(is.number),
  closedEdges: is.list(is.numbers(2)),
  /** In the order in which they move, and in which they wait for a plan. */
  agents: is.list(is.string),
  queue: is.list(is.string),
})

type SavedGraph = Shaped<typeof savedGraph>

function visitEdges({ layout }: Graph, visit: (from: number, to: number, edge: number) => void): void {
  const { ids, firstEdge, targets } = layout
  for (let node = 0; node < ids.length; node++) {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) visit(node, targets[edge], edge)
  }
}

function save({ ground }: NavGraphObject, troop: Troop, ids: Identities): SavedGraph | undefined {
  const { graph } = ground
  if (!graph) return undefined
  const nodes = graph.layout.ids
  const closedEdges: number[][] = []
  visitEdges(graph, (from, to, edge) => graph.doors.isEdgeOpen(edge) || closedEdges.push([nodes[from], nodes[to]]))
  const owners = new Map(troop.agents.items.map((agent) => [agent.walker, agent]))
  const queue = ground.planner.queue.flatMap((walker) => owners.get(walker) ?? [])
  return {
    closedNodes: Array.from(nodes).filter((_, node) => !graph.doors.accepts(node)),
    closedEdges,
    agents: idsOf(troop.agents.items, ids),
    queue: idsOf(queue, ids),
  }
}

function restore({ ground }: NavGraphObject, troop: Troop, saved: SavedGraph, ids: Identities): void {
  const { graph } = ground
  if (!graph) return
  const nodes = graph.layout.ids
  const closedNodes = new Set(saved.closedNodes)
  const closedEdges = new Set(saved.closedEdges.map(String))
  for (let node = 0; node < nodes.length; node++) graph.doors.setNode(node, !closedNodes.has(nodes[node]))
  visitEdges(graph, (from, to, edge) => {
    const open = closedEdges.size === 0 || !closedEdges.has(`${nodes[from]},${nodes[to]}`)
    if (open !== graph.doors.isEdgeOpen(edge)) graph.doors.setEdge(from, to, open)
  })
  const walkersOf = (agents: string[]): unknown[] => agentsOf(agents, ids).map((agent) => agent.walker)
  arrange(troop.agents, agentsOf(saved.agents, ids))
  arrange(ground.walkers, walkersOf(saved.agents))
  const own = new Set<unknown>(ground.walkers.items)
  ground.planner.setQueue(walkersOf(saved.queue).filter((walker): walker is GraphWalker => own.has(walker)))
}

/** Keeps graphs' doors, and the agents on them. */
export class SavedGraphs {
  readonly dispose: () => void

  constructor(engine: Engine) {
    const troopOn = (node: NavGraphObject): Troop => engine.system(Navigation).troopOn(node.ground)
    keepWalkers(engine, 'onGraph', savedGraphWalker, GraphWalker)
    this.dispose = engine.system(SavedState).addAspect({
      key: 'navGraph',
      order: NavigationOrder.ground,
      shape: savedGraph,
      save: (node, ids) => (node instanceof NavGraphObject ? save(node, troopOn(node), ids) : undefined),
      restore(node, state, ids) {
        if (node instanceof NavGraphObject && state) restore(node, troopOn(node), state, ids)
      },
    })
  }
}
