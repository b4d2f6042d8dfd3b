import { counted } from '../../formats/counted.js'
import type { WorldLevel } from '../../level/read-world.js'
import type { LevelNode } from '../../level/tree.js'
import type { Input, Inspection } from '../file-kind.js'
import { section, table } from '../terminal.js'
import { readStrictly } from './level-files.js'
import { everyNode } from './nodes.js'

const MOST_ROWS = 50
const TELLING_PROPS = ['name', 'type', 'model', 'shape', 'preset', 'src']

const plain = ({ type, props, children }: LevelNode): object => ({ type, props, children: children.map(plain) })

const cut = (rows: string[][]): string[] => [
  ...table(rows.slice(0, MOST_ROWS)),
  ...(rows.length > MOST_ROWS ? [`  and ${counted(rows.length - MOST_ROWS, 'other')}, which --json lists`] : []),
]

function rowsOf(nodes: readonly LevelNode[], depth = 0): string[][] {
  return nodes.flatMap(({ type, props, children }) => [
    [
      '  '.repeat(depth) + type,
      TELLING_PROPS.map((key) => props[key])
        .filter((value) => typeof value === 'string')
        .join(', '),
      Array.isArray(props.position) ? `at (${props.position.join(', ')})` : '',
    ],
    ...rowsOf(children, depth + 1),
  ])
}

function inspectWorld(levels: readonly WorldLevel[]): Inspection {
  const json = { kind: 'world', levels: levels.map(({ place: _place, ...level }) => level) }
  const rows = levels.map(({ name, src, position, loadWithin, unloadBeyond }) => [
    name,
    src,
    `at (${position.join(', ')})`,
    loadWithin === undefined ? 'always loaded' : `loads within ${loadWithin} m, unloads beyond ${unloadBeyond} m`,
  ])
  return { json, title: `world of ${counted(levels.length, 'level')}`, lines: cut(rows) }
}

export function inspectLevel(input: Input): Inspection {
  const { tree, world, settings } = readStrictly(input)
  if (world) return inspectWorld(world.levels)
  const { name, nodes } = tree!
  const counts = new Map<string, number>()
  for (const { type } of everyNode(nodes)) counts.set(type, (counts.get(type) ?? 0) + 1)
  const json = { kind: 'level', nodes: nodes.map(plain) }
  const totals = table([...counts].map(([type, count]) => [type, count.toLocaleString('en')]))
  return {
    json,
    title: settings ? 'scene settings' : `level${name ? ` "${name}"` : ''}`,
    lines: [...totals, ...section('Tree', cut(rowsOf(nodes)))],
  }
}
