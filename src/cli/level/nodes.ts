import type { ComponentDescriptions } from '../../contracts/descriptions.js'
import type { Problem } from '../../formats/lua/problems.js'
import { own } from '../../formats/own.js'
import type { LevelNode } from '../../level/tree.js'

/** What is wrong with one element. `fault` continues "<Actor> has ". */
export interface NodeFault {
  readonly level: Problem['level']
  readonly node: LevelNode
  readonly fault: string
}

export const everyNode = (nodes: readonly LevelNode[]): LevelNode[] =>
  nodes.flatMap((node) => [node, ...everyNode(node.children)])

export const namesOf = (nodes: readonly LevelNode[]): string[] =>
  nodes.flatMap(({ props: { name } }) => (typeof name === 'string' && name ? [name] : []))

/** Whether it mounts things that the file does not show: a game's own component, or another level. */
export const isOpaque = ({ type }: LevelNode, components?: ComponentDescriptions): boolean =>
  type === 'Level' || own(components, type) !== undefined
