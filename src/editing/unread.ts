import type { ComponentDescriptions } from '../contracts/descriptions.js'
import type { LevelNode } from '../level/tree.js'
import { readSource } from '../level/write-source.js'
import type { LevelContent } from './contents.js'
import { allOf } from './names.js'

/** Names an element that the file has inside `nodes`, but which was left out in reading and so is not in the outline. */
export function unreadIn(
  nodes: readonly LevelNode[],
  level: LevelContent,
  components: ComponentDescriptions | undefined,
): string | undefined {
  if (level.problems.length === 0) return undefined
  const { written, spans } = readSource(level.source, components)
  const inside = allOf(nodes).flatMap(({ id }) => written.get(id)?.element.children ?? [])
  return inside.find((element) => !spans.has(element))?.name.slice(0, 80)
}
