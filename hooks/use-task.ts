import { useContext, useLayoutEffect, useState } from 'react'
import type { Task, TaskOptions } from '../src/kernel/task.js'
import { Stays } from '../src/memory/stays.js'
import { renderingComponent } from './rendering-component.js'
import { ScopeContext } from './scope-context.js'
import { useEngine } from './use-engine.js'
import { useLifetime } from './use-lifetime.js'

/** Runs work in the engine's phases for as long as the component is mounted. The callbacks are always the latest. */
export function useTask(options: TaskOptions): Task {
  const engine = useEngine()
  const scope = useContext(ScopeContext)
  const [task] = useState(() => Object.assign(engine.tasks.create(options), { component: renderingComponent() }))
  useLayoutEffect(() => task.configure(options))
  useLifetime(() => {
    task.origin = engine.system(Stays).of(scope)
    task.start()
    return () => task.stop()
  }, [task])
  // While Suspense hides a component its refs are null, so its task must not run.
  useLayoutEffect(() => {
    task.hide(false)
    return () => task.hide(true)
  }, [task])
  return task
}
