import { unpackNodes, type GraphData } from './graph-data.js'

/** JavaScript's shortest spelling reads back to the same number in Lua. */
const spelled = (value: number): string => (Object.is(value, -0) ? '-0.0' : String(value))
const listed = (values: readonly number[]): string =>
  values.length > 0 ? `{ ${values.map(spelled).join(', ')} }` : '{}'

/** One line for each node and each list of edges, sorted by id, so that a change makes a small diff. */
export function writeLuaGraph(data: GraphData): string {
  const nodes = unpackNodes(data)
  return [
    'return {',
    '  nodes = {',
    ...nodes.map(({ id, position }) => `    [${id}] = { position = ${listed(position)} },`),
    '  },',
    '  adjacency = {',
    ...nodes.map(({ id, reachable }) => `    [${id}] = ${listed(reachable)},`),
    '  },',
    '}',
    '',
  ].join('\n')
}
