import { useLayoutEffect, useMemo } from 'react'
import type { ActionState } from '../src/input/action.js'
import type { ActionName } from '../src/input/bindings.js'
import type { ActionListener } from '../src/input/input.js'
import { useInput } from './use-input.js'
import { useLatest } from './use-latest.js'
import { useTracedEngine } from './use-origin.js'

export interface ActionOptions extends Omit<ActionListener, 'onPress'> {
  /** The action's keys and buttons until the player rebinds it, such as `['KeyQ', 'MouseMiddle']`. */
  keys?: readonly string[]
}

/** Calls `handler` once for each press of an action, at the start of a tick. The result can be read in ticks. */
export function useAction(name: ActionName, handler?: () => void, options: ActionOptions = {}): ActionState {
  const input = useInput()
  useTracedEngine()
  const listener = useLatest({ ...options, onPress: handler })
  const keys = options.keys && JSON.stringify(options.keys)
  useLayoutEffect(() => {
    if (keys) input.declare(name, JSON.parse(keys) as string[])
  }, [input, name, keys])
  const hearer = useMemo(() => ({ name, heard: false }), [name])
  useLayoutEffect(() => input.listen(hearer, listener), [input, hearer, listener])
  return input.watch(name)
}
