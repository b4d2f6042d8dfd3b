import { useLayoutEffect } from 'react'
import type { TouchOptions } from '../src/input/touch-controls.js'
import { useInput } from './use-input.js'

/** Changes or turns off the on-screen controls of touch devices. A first-person game has them without this. */
export function useTouchControls(options: TouchOptions = {}): void {
  const { touch } = useInput()
  const json = JSON.stringify(options)
  useLayoutEffect(() => touch?.configure(JSON.parse(json) as TouchOptions), [touch, json])
}
