import { useContext, useInsertionEffect, useState } from 'react'
import type { NameOrObject } from '../src/contracts/rays.js'
import { Priority } from '../src/kernel/task.js'
import { objectOf, type SightOptions } from '../src/navigation/eyes.js'
import { Lookout, SavedSights } from '../src/navigation/saved-sights.js'
import { Picker } from '../src/picking/picker.js'
import { ScopeContext } from './scope-context.js'
import { useEngine } from './use-engine.js'
import { useTask } from './use-task.js'

/**
 * Whether `observer` sees `target`: in range, in its field of view, and behind no wall. Each is a name, an object or
 * a ref. The component renders again in the tick in which the answer changes.
 */
export function useSight(
  observer: NameOrObject | null | undefined,
  target: NameOrObject | null | undefined,
  options?: SightOptions,
): boolean {
  const engine = useEngine()
  const scope = useContext(ScopeContext)
  const [seen, setSeen] = useState(false)
  const [eyes] = useState(() => new Lookout(setSeen))
  useInsertionEffect(() => {
    // It provides the rays.
    engine.system(Picker)
    engine.system(SavedSights)
    eyes.configure(options, engine, 'useSight has ')
    Object.assign(eyes, { wanted: target, scope })
  })
  useTask({
    name: 'sight',
    priority: Priority.afterPhysics,
    tick: () => {
      if (eyes.glance(objectOf(observer, engine, scope))) eyes.cast()
      if (eyes.seen !== seen) setSeen(eyes.seen)
    },
  })
  return seen
}
