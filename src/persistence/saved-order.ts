import type { ScopeState } from '../contracts/saved.js'
import { is, type Shaped } from '../formats/shape.js'
import type { Engine } from '../kernel/engine.js'
import type { Census } from '../scene/census.js'
import { putInState } from '../scene/saved-tasks.js'

/** A new game mounts in the order of its JSX what the saved one spawned in any order, and ticks must not tell. */
export const savedOrder = is.object({
  /** The tasks of components, oldest first. */
  tasks: is.list(is.string),
  tags: is.record(is.list(is.string)),
})

type SavedOrder = Shaped<typeof savedOrder>

export function saveOrder(engine: Engine, census: Census): SavedOrder {
  const tasks = [...census.tasks].filter(([, task]) => task.options.tick).toSorted(([, a], [, b]) => a.order - b.order)
  const tags = new Set([...census.nodes.values()].flatMap((node) => node.tags))
  return {
    tasks: tasks.map(([id]) => id),
    tags: Object.fromEntries(
      [...tags].map((tag) => [tag, engine.tagged(tag).flatMap((node) => census.idOf(node) ?? [])]),
    ),
  }
}

/** It also has each task that `actors` gives no state go back to how it began. */
export function restoreOrder(engine: Engine, census: Census, saved: SavedOrder, actors: ScopeState['actors']): void {
  const tasks = [...new Set(saved.tasks)].flatMap((id) => census.tasks.get(id) ?? [])
  engine.tasks.arrange(tasks)
  for (const id of saved.tasks) {
    const task = census.tasks.get(id)
    if (task && !actors[id]?.task) putInState(task, task.firstState)
  }
  for (const [tag, ids] of Object.entries(saved.tags)) {
    for (const id of ids) {
      const node = census.nodes.get(id)
      if (!node?.tags.includes(tag)) continue
      engine.tags.remove(tag, node)
      engine.tags.add(tag, node)
    }
  }
}
