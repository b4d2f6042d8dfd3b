import type { Task } from '../src/kernel/task.js'
import { useTask } from './use-task.js'

/** Runs `tick` once per fixed step, with the step in seconds. Errors call the task by the function's name. */
export function useTick(tick: (step: number) => void): Task {
  return useTask({ name: tick.name || 'useTick', tick })
}
