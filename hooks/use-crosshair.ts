import { useInsertionEffect, useState } from 'react'
import { Sight, type CrosshairState, type CrosshairOptions } from '../src/picking/sight.js'
import { useEngine } from './use-engine.js'
import { useTask } from './use-task.js'

/** What is in the centre of the view. The component renders again when the actor or the triangle changes. */
export function useCrosshair(options: CrosshairOptions = {}): CrosshairState {
  const engine = useEngine()
  const [sight] = useState(() => new Sight(engine))
  const [aim, setAim] = useState(() => sight.createAim())
  useInsertionEffect(() => {
    sight.configure(options)
    sight.onChange = setAim
  })
  useTask(sight.task)
  return aim
}
