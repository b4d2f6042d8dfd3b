import type { Task } from '../src/kernel/task.js'
import { useTask } from './use-task.js'

/** Runs `tick` once per fixed step, with the step in seconds. The task has the function's name, or else the component's. */
export function useTick(tick: (step: number) => void): Task {
  return useTask({ name: tick.name || undefined, tick })
}
