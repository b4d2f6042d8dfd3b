import { createNavGraph } from '../../../src/navigation/graph/nav-graph.js'
import { checkAnswers, createMaze } from './maze.js'

export default function setUp(params) {
  const maze = createMaze(params)
  const graph = createNavGraph(maze.nodes)
  checkAnswers(maze, (from, to) => graph.findPath(from, to).nodes)
  return {
    frame() {
      for (const [from, to] of maze.pairs) graph.findPath(from, to)
    },
  }
}
