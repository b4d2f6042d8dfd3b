import { decodeText } from '../decode-text.js'
import { GaveUp, Problems, type Problem } from '../lua/problems.js'
import { readLua, type LuaData } from '../lua/read-lua.js'
import { BROKEN, LuaTable, shown, type Entry, type LuaValue } from '../lua/values.js'
import { isNear } from '../near-names.js'
import { FARTHEST, indexOfId, MOST_EDGES, MOST_NODES, nearIds, packNodes, type GraphData } from './graph-data.js'

const MOST_BYTES = 32 * 2 ** 20
const AXES = ['x', 'y', 'z']
const LISTED = [1, 2, 3]
const SHAPE = 'End it with: return { nodes = { … }, adjacency = { … } }.'
const POSITION = 'Write { 1, 2, 3 } or { x = 1, y = 2, z = 3 }.'

export interface LuaGraph {
  /** Without the nodes' and edges' errors, if there are any. Undefined where the file could not be followed. */
  readonly data: GraphData | undefined
  readonly problems: readonly Problem[]
  /** `file:line:column` of a node. */
  placeOf(id: number): string
}

interface Draft {
  readonly id: number
  readonly at: number
  readonly position: number[]
  readonly reachable: number[]
}

const isId = (value: LuaValue): value is number => Number.isSafeInteger(value)

function tableOf({ value, at }: Entry, name: string, fix: string, problems: Problems): LuaTable | undefined {
  if (value instanceof LuaTable) return value
  if (value !== BROKEN) problems.error(at, `${name} is ${shown(value)}, not a table. ${fix}`)
  return undefined
}

/** What the file returns. Failing that its globals, or the one among them that has nodes. */
function rootOf({ returned, globals }: LuaData, problems: Problems): Entry {
  if (returned) return returned
  if (globals.size === 0) problems.giveUp(problems.text.trimEnd().length, `the file returns nothing. ${SHAPE}`)
  const holders = [...globals.values()].filter(({ value }) => value instanceof LuaTable && value.has('nodes'))
  return holders.length === 1 && !globals.has('nodes') ? holders[0] : { value: globals, at: 0 }
}

function readPosition(id: number, node: Entry, problems: Problems): number[] {
  const outer = tableOf(node, `node ${id}`, POSITION, problems)
  const inner = outer?.get('position')
  const table = inner ? tableOf(inner, `the position of node ${id}`, POSITION, problems) : outer
  const { at } = inner ?? node
  if (!table) return [0, 0, 0]
  const isNamed = AXES.some((axis) => table.has(axis))
  const keys = isNamed ? AXES : LISTED
  if (!keys.every((key) => table.has(key)) || table.has(isNamed ? 1 : 4) || table.has(0)) {
    const near = table.names().find((name) => isNear(name, 'position') && name.length > 2)
    if (near && !inner) problems.error(table.get(near)!.at, `node ${id} has ${shown(near)}. Did you mean "position"?`)
    else problems.error(at, `node ${id} needs a position of exactly three numbers. ${POSITION}`)
    return [0, 0, 0]
  }
  return keys.map((key, axis) => {
    const { value, at: place } = table.get(key)!
    if (typeof value === 'number' && Math.abs(value) <= FARTHEST) return value
    const fix = typeof value === 'number' ? `Keep it within ${FARTHEST.toExponential()} m.` : 'Give a number.'
    if (value !== BROKEN) problems.error(place, `${AXES[axis]} of node ${id} is ${shown(value)}. ${fix}`)
    return 0
  })
}

function readEdges(adjacency: LuaTable, nodes: ReadonlyMap<LuaValue, Draft>, problems: Problems): void {
  const ids = Float64Array.from(nodes.values(), ({ id }) => id).toSorted()
  const fixFor = (id: LuaValue): string => (isId(id) ? nearIds(ids, id) : 'Nodes are named by whole numbers.')
  let edges = 0
  for (const [from, entry] of adjacency) {
    const node = nodes.get(from)
    if (!node) {
      problems.error(entry.at, `adjacency lists edges from node ${shown(from)}, which does not exist. ${fixFor(from)}`)
      continue
    }
    const list = tableOf(entry, `adjacency[${node.id}]`, 'List the nodes that it reaches, as { 2, 3 }.', problems)
    if ((edges += list?.size ?? 0) > MOST_EDGES) {
      problems.giveUp(entry.at, `there are over ${MOST_EDGES} edges. Split the graph up.`)
    }
    for (const [key, { value: to, at }] of list ?? []) {
      if (to === BROKEN) continue
      // { [7] = 2 } may well mean an edge to 7 that costs 2.
      if (typeof key !== 'number' || (key > 1 && !list?.has(key - 1)) || typeof to === 'boolean') {
        problems.error(at, `adjacency[${node.id}] must be a plain list with no gaps, such as { 2, 3 }.`)
      } else if (isId(to) && indexOfId(ids, to) >= 0) node.reachable.push(to)
      else problems.error(at, `node ${node.id} has an edge to node ${shown(to)}, which does not exist. ${fixFor(to)}`)
    }
  }
}

function readNodes(problems: Problems): Map<LuaValue, Draft> | undefined {
  const entry = rootOf(readLua(problems), problems)
  const root = tableOf(entry, 'what the file returns', SHAPE, problems)
  if (!root) return undefined
  const others = root.names().filter((name) => name !== 'nodes' && name !== 'adjacency')
  const [listed, adjacency] = ['nodes', 'adjacency'].map((name) => {
    const found = root.get(name)
    if (found) return tableOf(found, `"${name}"`, SHAPE, problems)
    const tables = others.filter((other) => root.get(other)?.value instanceof LuaTable)
    const near = tables.find((other) => isNear(other, name))
    if (near) problems.error(root.get(near)!.at, `the graph has ${shown(near)}. Did you mean "${name}"?`)
    else if (name === 'nodes' || tables.length > 0) problems.error(entry.at, `the graph has no "${name}". ${SHAPE}`)
    else problems.warn(entry.at, 'the graph has no "adjacency", and so no edges.')
    return undefined
  })
  if (!listed) return undefined
  if (listed.size > MOST_NODES) problems.giveUp(entry.at, `there are over ${MOST_NODES} nodes. Split the graph up.`)

  const nodes = new Map<LuaValue, Draft>()
  for (const [id, node] of listed) {
    if (isId(id)) nodes.set(id, { id, at: node.at, position: readPosition(id, node, problems), reachable: [] })
    else problems.error(node.at, `a node is numbered ${shown(id)}. Use a whole number of up to 15 digits, as [1] = ….`)
  }
  if (adjacency) readEdges(adjacency, nodes, problems)
  return adjacency || problems.errors === 0 ? nodes : undefined
}

/** Reads as much as it can, and lists all that is wrong. */
export function readLuaGraph(bytes: Uint8Array, file: string): LuaGraph {
  const isTooLarge = bytes.length > MOST_BYTES
  const problems = new Problems(file, isTooLarge ? '' : decodeText(bytes))
  let nodes: Map<LuaValue, Draft> | undefined
  try {
    if (isTooLarge) problems.giveUp(0, `the file is over ${MOST_BYTES / 2 ** 20} MiB. Split it up.`)
    nodes = readNodes(problems)
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error
  }
  return {
    data: nodes && packNodes([...nodes.values()]),
    problems: problems.list(),
    placeOf: (id) => problems.placeOf(nodes?.get(id)?.at ?? 0),
  }
}
