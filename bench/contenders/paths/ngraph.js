import createGraph from 'ngraph.graph'
import path from 'ngraph.path'
import { checkAnswers, createMaze } from './maze.js'

/** Lengths are worked out once, the heuristic is the tightest for the grid, and two-way edges are stored once where all are. */
export default function setUp(params) {
  const maze = createMaze(params)
  const oriented = params.oneWay > 0
  const graph = createGraph()
  for (const { id, position } of maze.nodes) graph.addNode(id, { x: position[0], z: position[2] })
  const octile = (a, b) => {
    const x = Math.abs(a.data.x - b.data.x)
    const z = Math.abs(a.data.z - b.data.z)
    return Math.max(x, z) + (Math.SQRT2 - 1) * Math.min(x, z)
  }
  for (const { id, reachable } of maze.nodes) {
    for (const to of reachable)
      if (oriented || id < to) graph.addLink(id, to, octile(graph.getNode(id), graph.getNode(to)))
  }
  const finder = path.aStar(graph, { oriented, distance: (_from, _to, link) => link.data, heuristic: octile })
  checkAnswers(maze, (from, to) => finder.find(from, to).map(({ id }) => id))
  return {
    frame() {
      for (const [from, to] of maze.pairs) finder.find(from, to)
    },
  }
}
