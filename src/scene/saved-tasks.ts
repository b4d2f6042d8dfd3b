import { is, type Shaped } from '../formats/shape.js'
import type { Task, TaskState } from '../kernel/task.js'

/** A task that the game has suspended or stopped, or resumed against its props, is kept among the actors. */
export const savedTask = is.object({ task: is.optional(is.oneOf<TaskState>('running', 'suspended', 'stopped')) })

export type SavedTask = Shaped<typeof savedTask>

/** Undefined for one that is as it began, or has no ticks. */
export const saveTask = ({ options, error, state, firstState }: Task): SavedTask | undefined =>
  options.tick && !error && state !== firstState ? { task: state } : undefined

export function putInState(task: Task, state: TaskState): void {
  if (state === 'stopped') return task.stop()
  task.start()
  if (state === 'running') task.resume()
  else task.suspend()
}
