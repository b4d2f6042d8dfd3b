import { is, type Shape } from '../formats/shape.js'
import type { Task, TaskState } from '../kernel/task.js'

/** By identity, the tasks that the game has suspended or stopped, or resumed against their props. */
export type TaskStates = Record<string, TaskState>

export const savedTaskStates: Shape<TaskStates> = is.record(is.oneOf('running', 'suspended', 'stopped'))

/** One that does not tick is no part of play, and one that threw is tried again. */
export function saveTaskStates(tasks: readonly [string, Task][]): TaskStates {
  const changed = tasks.filter(([, task]) => task.options.tick && !task.error && task.state !== task.firstState)
  return Object.fromEntries(changed.map(([id, task]) => [id, task.state]))
}

export function putInState(task: Task, state: TaskState): void {
  if (state === 'stopped') return task.stop()
  task.start()
  if (state === 'running') task.resume()
  else task.suspend()
}
