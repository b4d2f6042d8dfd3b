import { is, type Shaped } from '../formats/shape.js'
import type { Engine } from '../kernel/engine.js'
import type { Task, TaskState } from '../kernel/task.js'
import type { Census } from '../scene/census.js'

/** A new game mounts in the order of its JSX what the saved one spawned in any order, and ticks must not tell. */
export const savedOrder = is.object({
  /** The tasks of components, oldest first. */
  tasks: is.list(is.string),
  /** Those that the game has suspended or stopped, or resumed against their props. */
  states: is.record(is.oneOf('running', 'suspended', 'stopped')),
  tags: is.record(is.list(is.string)),
})

type SavedOrder = Shaped<typeof savedOrder>

export function saveOrder(engine: Engine, census: Census): SavedOrder {
  const tasks = [...census.tasks].filter(([, task]) => task.options.tick).toSorted(([, a], [, b]) => a.order - b.order)
  const changed = tasks.filter(([, task]) => !task.error && task.state !== task.firstState)
  const tags = new Set([...census.nodes.values()].flatMap((node) => node.tags))
  return {
    tasks: tasks.map(([id]) => id),
    states: Object.fromEntries(changed.map(([id, task]) => [id, task.state])),
    tags: Object.fromEntries(
      [...tags].map((tag) => [tag, engine.tagged(tag).flatMap((node) => census.idOf(node) ?? [])]),
    ),
  }
}

function putInState(task: Task, state: TaskState): void {
  if (state === 'stopped') return task.stop()
  task.start()
  if (state === 'running') task.resume()
  else task.suspend()
}

export function restoreOrder(engine: Engine, census: Census, saved: SavedOrder): void {
  const tasks = [...new Set(saved.tasks)].flatMap((id) => census.tasks.get(id) ?? [])
  engine.tasks.arrange(tasks)
  for (const id of saved.tasks) {
    const task = census.tasks.get(id)
    if (task) putInState(task, Object.hasOwn(saved.states, id) ? saved.states[id] : task.firstState)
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
