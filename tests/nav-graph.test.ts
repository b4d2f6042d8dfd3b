import { Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { createNavGraph, createRandom } from '../entries/core.js'
import { findCutOff } from '../src/navigation/graph/cut-off.js'
import { Graph } from '../src/navigation/graph/nav-graph.js'

const between = (a, b) => Math.sqrt(a.reduce((sum, value, axis) => sum + (value - b[axis]) ** 2, 0))

/** Sparse or dense, one-way or not, with gaps in the ids. On a coarse lattice, nodes coincide and ways tie. */
function randomGraph(seed) {
  const random = createRandom(seed)
  const pick = (list) => list[Math.floor(random() * list.length)]
  const place = () => [0, 1, 2].map(() => (seed % 3 ? random() * 50 : Math.floor(random() * 4)))
  const nodes = Array.from({ length: pick([1, 2, 9, 40, 80]) }, (_, i) => ({
    id: i * 3 - 20 + pick([0, 1]),
    position: place(),
    reachable: [],
  }))
  const backShare = pick([0, 0.5, 1])
  for (let left = nodes.length * pick([0.7, 1.5, 4]); left > 0; left--) {
    const [a, b] = [pick(nodes), pick(nodes)]
    a.reachable.push(b.id)
    if (random() < backShare) b.reachable.push(a.id)
  }
  const byId = new Map(nodes.map((node) => [node.id, node]))
  return { random, pick, place, nodes, byId, graph: createNavGraph(nodes.toReversed()) }
}

function dijkstra(byId, starts, isOpen = () => true) {
  const [settled, waiting] = [new Map(), [...starts]]
  while (waiting.length > 0) {
    const least = waiting.reduce((best, each, i) => (each[1] < waiting[best][1] ? i : best), 0)
    const [[id, cost]] = waiting.splice(least, 1)
    if (settled.has(id)) continue
    settled.set(id, cost)
    const { position, reachable } = byId.get(id)
    for (const to of reachable)
      if (!settled.has(to) && isOpen(id, to)) waiting.push([to, cost + between(position, byId.get(to).position)])
  }
  return settled
}

function expectBest({ graph, byId }, from, to, isOpen = () => true) {
  const costs = dijkstra(byId, [[from, 0]], isOpen)
  const { complete, nodes, distance } = graph.findPath(from, to)
  const gap = (id) => between(byId.get(id).position, byId.get(to).position)
  const end = costs.has(to) ? to : [...costs.keys()].toSorted((a, b) => gap(a) - gap(b) || a - b)[0]
  const steps = nodes.slice(1).map((id, i) => [byId.get(nodes[i]), byId.get(id)])
  const isWalkable = steps.every(([a, b]) => a.reachable.includes(b.id) && isOpen(a.id, b.id))
  expect([complete, nodes[0], nodes.at(-1), isWalkable]).toEqual([costs.has(to), from, end, true])
  expect(distance).toBeCloseTo(costs.get(end), 9)
  expect(steps.reduce((sum, [a, b]) => sum + between(a.position, b.position), 0)).toBeCloseTo(distance, 9)
}

const line = (count) =>
  createNavGraph(
    Array.from({ length: count }, (_, id) => ({
      id,
      position: [id, 0, 0],
      reachable: [id - 1, id + 1].filter((to) => to >= 0 && to < count),
    })),
  )

describe('findPath', () => {
  test('equals Dijkstra on random directed graphs, and else ends nearest the goal', () => {
    for (let seed = 0; seed < 150; seed++) {
      const made = randomGraph(seed)
      for (let i = 0; i < 12; i++) expectBest(made, made.pick(made.nodes).id, made.pick(made.nodes).id)
    }
  })

  test('equals Dijkstra while doors close and open', () => {
    for (let seed = 200; seed < 280; seed++) {
      const made = randomGraph(seed)
      const { graph, pick, nodes, random } = made
      const doors = Array.from({ length: 12 }, () => pick(nodes)).map(({ id, reachable }) => [id, pick(reachable)])
      const closed = new Set()
      for (let i = 0; i < 40; i++) {
        const [[a, b], opens, oneWay] = [pick(doors), random() < 0.45, random() < 0.5]
        const isNode = b === undefined || random() < 0.4
        if (isNode) graph[opens ? 'openNode' : 'closeNode'](a)
        else graph[opens ? 'openEdge' : 'closeEdge'](a, b, { oneWay })
        const keys = isNode ? [a] : oneWay ? [`${a} ${b}`] : [`${a} ${b}`, `${b} ${a}`]
        for (const key of keys) closed[opens ? 'delete' : 'add'](key)
        if (random() < 0.3) continue
        expectBest(made, pick(nodes).id, pick(nodes).id, (from, to) => !closed.has(to) && !closed.has(`${from} ${to}`))
      }
    }
  })

  test('follows a corridor longer than the call stack', () => {
    expect(line(20_000).findPath(0, 19_999)).toMatchObject({ complete: true, distance: 19_999 })
  })

  test('does not search the whole graph for a goal that is shut off', () => {
    const graph = line(1000)
    graph.closeEdge(995, 996)
    const search = graph.createSearch()
    search.begin(999)
    search.addStart(990)
    expect([search.run(), search.complete, search.end]).toEqual([6, false, 995])
  })
})

describe('a paused search', () => {
  test('keeps to its budget, and takes the best of several starts', () => {
    for (let seed = 300; seed < 400; seed++) {
      const { graph, pick, nodes, byId, random } = randomGraph(seed)
      const starts = [0, 1, 2].map(() => [pick(nodes).id, random() * 30])
      const goal = pick(nodes).id
      const search = graph.createSearch()
      search.begin(graph.indexOf(goal))
      for (const [id, cost] of starts) search.addStart(graph.indexOf(id), cost)
      while (!search.done) {
        expect(search.run(2)).toBeLessThanOrEqual(2)
        graph.findPath(pick(nodes).id, pick(nodes).id)
      }
      const costs = dijkstra(byId, starts)
      expect(search.complete).toBe(costs.has(goal))
      expect(search.distance).toBeCloseTo(costs.get(graph.layout.ids[search.end]), 9)
    }
  })

  test.each([3, 15])('gives no path through node %i, which closed meanwhile', (door) => {
    const graph = line(20)
    const search = graph.createSearch()
    search.begin(19)
    search.addStart(0)
    search.run(10)
    graph.closeNode(door)
    search.run()
    expect([search.done, search.complete, search.end]).toEqual([true, false, door - 1])
  })

  test('is not starved by a door that never rests', () => {
    const graph = line(50)
    const search = graph.createSearch()
    search.begin(40)
    search.addStart(0)
    for (let tick = 0; tick < 11; tick++) {
      graph[tick % 2 ? 'openNode' : 'closeNode'](45)
      search.run(4)
    }
    expect([search.done, search.distance]).toEqual([true, 40])
  })
})

test('closestNode equals brute force, and passes over closed nodes', () => {
  for (let seed = 0; seed < 60; seed++) {
    const { graph, nodes, place, pick, random } = randomGraph(seed)
    for (let i = 0; i < 30; i++) {
      const at = place().map((value) => value * pick([1, 1, -20]))
      const open = nodes.filter(({ id }) => graph.isNodeOpen(id))
      const [{ id }] = (open.length > 0 ? open : nodes).toSorted(
        (a, b) => between(a.position, at) - between(b.position, at),
      )
      expect(graph.closestNode(i % 2 ? at : new Vector3(...at))).toBe(id)
      if (random() < 0.3) graph.closeNode(id)
    }
  }
})

test('the nodes called cut off are those that Dijkstra cannot reach or bring back', () => {
  for (let seed = 0; seed < 30; seed++) {
    const { graph, nodes, byId } = randomGraph(seed)
    const reach = new Map(nodes.map(({ id }) => [id, dijkstra(byId, [[id, 0]])]))
    const peers = (id) => [...reach.get(id).keys()].filter((other) => reach.get(other).has(id))
    const { main, cutOff } = findCutOff(graph.layout)
    expect(main.length).toBe(Math.max(...nodes.map(({ id }) => peers(id).length)))
    const parts = [{ ids: main, canBeReached: true, canGetBack: true }, ...cutOff]
    const found = parts.flatMap(({ ids, canBeReached, canGetBack }) => ids.map((id) => [id, canBeReached, canGetBack]))
    expect(found.toSorted((a, b) => a[0] - b[0])).toEqual(
      nodes.map(({ id }) => [id, reach.get(main[0]).has(id), reach.get(id).has(main[0])]),
    )
  }
})

test('the version counts only real changes, and graphs of one layout keep their own doors', () => {
  const graph = line(3)
  const twin = new Graph(graph.layout)
  graph.openNode(1)
  graph.openEdge(0, 1)
  expect(graph.version).toBe(0)
  graph.closeEdge(0, 1, { oneWay: true })
  graph.closeEdge(0, 1, { oneWay: true })
  expect([graph.version, graph.isEdgeOpen(0, 1), graph.isEdgeOpen(1, 0)]).toEqual([1, false, true])
  expect(twin.findPath(0, 2)).toEqual({ complete: true, nodes: [0, 1, 2], distance: 2 })
})

const position = [0, 0, 0]
const make = (...nodes) => createNavGraph(nodes)

test.each([
  [() => createNavGraph({}), 'Give an array'],
  [() => make(null), 'entry 0 is null'],
  [() => make({ id: '1', position }), 'entry 0 has the id "1"'],
  [() => make({ id: 1, position: [0, NaN, 0] }), 'node 1 has the position [0, NaN, 0]'],
  [() => make({ id: 1, position: [0, 1e200, 0] }), 'Keep it within'],
  [() => make({ id: 1, position }, { id: 1, position }), 'two nodes have the id 1'],
  [() => make({ id: 1, position, reachable: [9] }), 'node 1 has an edge to node 9, which does not exist'],
  [() => make({ id: 1, position, reachable: 2 }), 'Give an array of ids'],
  [() => make({ id: 1, position, reachables: [] }), 'Did you mean "reachable"?'],
  [() => make().closestNode(position), 'no nodes'],
  [() => line(3).closestNode([1, 2]), 'three finite numbers'],
  [() => line(3).findPath(0, 7), 'findPath: the graph has no node 7. The nearest id is 2.'],
  [() => line(3).findPath('0', 1), 'no node "0"'],
  [() => line(3).closeEdge(0, 2), 'node 0 has no edge to node 2. It leads to [1].'],
])('bad input %# is refused with its cause', (act, message) => {
  expect(act).toThrow(message)
})
