import type { ComponentDescriptions } from '../../contracts/descriptions.js'
import { describe } from '../../formats/describe.js'
import { own } from '../../formats/own.js'
import { slipAdvice } from '../../formats/slips.js'
import type { LevelNode } from '../../level/tree.js'
import { everyNode, isOpaque, namesOf, type NodeFault } from './nodes.js'

const SOLIDS = ['Actor', 'Actors']

const hasBody = ({ type, props }: LevelNode): boolean => SOLIDS.includes(type) && !!props.body

/** Why none of the elements of one name can be held, if none can. */
function lackOfBody(named: readonly LevelNode[], components?: ComponentDescriptions): string | undefined {
  if (named.length === 0 || named.some((node) => own(components, node.type) || hasBody(node))) return undefined
  const [{ type }] = named
  return SOLIDS.includes(type)
    ? 'that actor has no body. Give it one.'
    : `that is a <${type}>. Name an actor that has a body.`
}

/**
 * Finds joints that name something with no body, or nothing in their level. A missing actor may be the game's, so only
 * what looks like a slip is an error.
 */
export function checkJointEnds(
  roots: readonly LevelNode[],
  scope: string,
  components?: ComponentDescriptions,
): NodeFault[] {
  const nodes = everyNode(roots)
  const names = new Set(['player', ...namesOf(nodes)])
  const complete = !nodes.some((node) => isOpaque(node, components))
  const named = new Map<unknown, LevelNode[]>()
  for (const node of nodes) if (!named.get(node.props.name)?.push(node)) named.set(node.props.name, [node])
  const faults: NodeFault[] = []
  for (const node of nodes) {
    if (node.type !== 'Joint' || isOpaque(node, components)) continue
    for (const end of ['from', 'to']) {
      const given = node.props[end]
      if (typeof given !== 'string' || given === '') continue
      const name = !names.has(given) && given.startsWith(`${scope}/`) ? given.slice(scope.length + 1) : given
      const lack = lackOfBody(named.get(name) ?? [], components)
      if (lack) faults.push({ level: 'error', node, fault: `${end} ${describe(given)}, but ${lack}` })
      if (names.has(name) || name.includes('/')) continue
      const slip = slipAdvice(name, names)
      if (!slip && !complete) continue
      const advice = slip ?? 'Name one of its actors, unless the game or another level has this one.'
      const fault = `${end} ${describe(given)}, but nothing in the level has that name. ${advice}`
      faults.push({ level: slip && complete ? 'error' : 'warning', node, fault })
    }
  }
  return faults
}
