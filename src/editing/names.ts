import type { LevelNode } from '../level/tree.js'
import { own } from '../level/descriptions/built-in.js'
import type { TreeIndex } from './tree-index.js'

/** The props that name another node. */
const REFERENCES: Readonly<Record<string, readonly string[]>> = {
  Joint: ['from', 'to'],
  NavAgent: ['chase'],
  ThirdPersonCamera: ['target'],
  TopDownCamera: ['target'],
  CinematicCamera: ['lookAt'],
}

/** What a node is called in a sentence. */
export const titleOf = ({ type, props: { name } }: Pick<LevelNode, 'type' | 'props'>): string =>
  typeof name === 'string' && name ? name : type

export const titleOfAll = (nodes: readonly LevelNode[]): string =>
  nodes.length === 1 ? titleOf(nodes[0]) : `${nodes.length} things`

export const allOf = (nodes: readonly LevelNode[]): LevelNode[] =>
  nodes.flatMap((node) => [node, ...allOf(node.children)])

/** Renames new nodes, in place, where their names are taken. What they say of each other follows. */
export function makeNamesUnique(fresh: readonly LevelNode[], index: TreeIndex): void {
  const nodes = allOf(fresh)
  const [given, next, renamed] = [new Set<string>(), new Map<string, number>(), new Map<unknown, string>()]
  const taken = (name: string): boolean => index.hasName(name) || given.has(name)
  for (const node of nodes) {
    const { name } = node.props
    // A bone's name is what a clip or a model knows it by.
    if (typeof name !== 'string' || !name || node.type === 'Bone') continue
    let unique = name
    if (taken(name)) {
      const [, base = `${name}-`, digits = '1'] = /^(|.*\D)(\d{1,9})$/s.exec(name) ?? []
      let number = Math.max(Number(digits), next.get(base) ?? 0)
      do unique = base + String(++number).padStart(digits.length, '0')
      while (taken(unique))
      next.set(base, number)
      if (!given.has(name) && !renamed.has(name)) renamed.set(name, unique)
      node.props = { ...node.props, name: unique }
    }
    given.add(unique)
  }
  for (const node of nodes) {
    for (const key of own(REFERENCES, node.type) ?? []) {
      if (renamed.has(node.props[key])) node.props = { ...node.props, [key]: renamed.get(node.props[key]) }
    }
  }
}
