import { createRandom } from '../../../src/math/random.js'

const SIDE = 190
const SEARCHES = 100
/** The share of the walls left by a perfect maze that are opened, so that there are many ways round. */
const LOOPS = 0.15

/**
 * About 30,000 nodes on an 8-neighbour grid, in corridors `corridor` cells wide, with no cutting of corners.
 * `oneWay` is the share of the extra openings that can be passed in one direction only.
 */
export function createMaze({ corridor, oneWay }) {
  const random = createRandom(7, 'maze')
  const pick = (list) => list[Math.floor(random() * list.length)]
  const pitch = corridor + 1
  const rooms = Math.floor(SIDE / pitch)
  const cells = new Map()
  const key = (x, z) => z * SIDE * 2 + x
  const dig = (x, z, wide, deep, only) => {
    for (let i = 0; i < wide * deep; i++) {
      const cell = { x: x + (i % wide), z: z + Math.floor(i / wide), only }
      if (!cells.has(key(cell.x, cell.z))) cells.set(key(cell.x, cell.z), cell)
    }
  }
  const join = (x, z, alongX, only) =>
    alongX
      ? dig(x * pitch + corridor, z * pitch, 1, corridor, only && [only, 0])
      : dig(x * pitch, z * pitch + corridor, corridor, 1, only && [0, only])

  for (const trail = [[0, 0]]; trail.length > 0;) {
    const [x, z] = trail.at(-1)
    dig(x * pitch, z * pitch, corridor, corridor)
    const beside = [-1, 1].flatMap((step) => [
      [x + step, z],
      [x, z + step],
    ])
    const next = pick(
      beside.filter(([a, b]) => a >= 0 && b >= 0 && a < rooms && b < rooms && !cells.has(key(a * pitch, b * pitch))),
    )
    if (next) {
      join(Math.min(x, next[0]), Math.min(z, next[1]), next[1] === z)
      trail.push(next)
    } else trail.pop()
  }
  for (let i = 0; i < (rooms - 1) ** 2 * 2; i++) {
    const [opens, only] = [random() < LOOPS, pick([-1, 1]) * Number(random() < oneWay)]
    if (opens) join((i >> 1) % (rooms - 1), Math.floor((i >> 1) / (rooms - 1)), i % 2 === 0, only)
  }

  const sorted = [...cells.values()].toSorted((a, b) => a.z - b.z || a.x - b.x)
  sorted.forEach((cell, id) => (cell.id = id))
  const nodes = sorted.map(({ id, x, z }) => {
    const reachable = []
    for (let i = 0; i < 9; i++) {
      const [dx, dz] = [(i % 3) - 1, Math.floor(i / 3) - 1]
      const to = cells.get(key(x + dx, z + dz))
      if (i === 4 || !to || !cells.has(key(x + dx, z)) || !cells.has(key(x, z + dz))) continue
      if (!to.only || to.only[0] * dx + to.only[1] * dz >= 0) reachable.push(to.id)
    }
    return { id, position: [x, 0, z], reachable }
  })
  return { nodes, pairs: Array.from({ length: SEARCHES }, () => [pick(nodes).id, pick(nodes).id]) }
}

function lengthOf(nodes, ids) {
  const step = (a, b) => Math.hypot(...nodes[a].position.map((value, axis) => value - nodes[b].position[axis]))
  return ids.slice(1).reduce((sum, id, i) => sum + step(ids[i], id), 0)
}

/** Throws unless `find` gives a shortest path, as ids, for every tenth pair. The judge relaxes edges until none improves. */
export function checkAnswers({ nodes, pairs }, find) {
  for (const [from, to] of pairs.filter((_, i) => i % 10 === 0)) {
    const best = new Float64Array(nodes.length).fill(Infinity)
    best[from] = 0
    const waiting = [from]
    for (const id of waiting) {
      const [x, , z] = nodes[id].position
      for (const next of nodes[id].reachable) {
        const cost = best[id] + Math.hypot(nodes[next].position[0] - x, nodes[next].position[2] - z)
        if (cost > best[next] - 1e-9) continue
        best[next] = cost
        waiting.push(next)
      }
    }
    const length = lengthOf(nodes, find(from, to))
    if (Math.abs(length - best[to]) > 1e-6) throw new Error(`From ${from} to ${to} took ${length} m, not ${best[to]}.`)
  }
}
