import type { ComponentDescriptions } from '../../contracts/descriptions.js'
import { describe } from '../../formats/describe.js'
import { slipAdvice } from '../../formats/slips.js'
import type { LevelNode } from '../../level/tree.js'
import { everyNode, isOpaque, namesOf, type NodeFault } from './nodes.js'

/** Finds joints that name nothing in their level. The actor may be the game's, so only what looks like a slip is an error. */
export function checkJointEnds(
  roots: readonly LevelNode[],
  scope: string,
  components?: ComponentDescriptions,
): NodeFault[] {
  const nodes = everyNode(roots)
  const names = new Set(['player', ...namesOf(nodes)])
  const complete = !nodes.some((node) => isOpaque(node, components))
  const faults: NodeFault[] = []
  for (const node of nodes) {
    if (node.type !== 'Joint' || isOpaque(node, components)) continue
    for (const end of ['from', 'to']) {
      const given = node.props[end]
      if (typeof given !== 'string' || given === '' || names.has(given)) continue
      const name = given.startsWith(`${scope}/`) ? given.slice(scope.length + 1) : given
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
