import { useLayoutEffect, useState } from 'react'
import type { TouchOptions } from '../src/input/touch-controls.js'
import { finite, readProp, reportTo } from '../src/scene/prop-rules.js'
import { useEngine } from './use-engine.js'
import { useInput } from './use-input.js'

/** Changes or turns off the on-screen controls of touch devices. A first-person game has them without this. */
export function useTouchControls(options: TouchOptions = {}): void {
  const { touch } = useInput()
  const report = reportTo(useEngine().log, 'useTouchControls')
  const json = JSON.stringify({ ...options, lookSpeed: readProp('lookSpeed', options.lookSpeed, finite(), report) })
  // Taken while rendering, since a parent's effects run after its children's.
  const [rank] = useState(() => touch?.nextRank() ?? 0)
  useLayoutEffect(() => touch?.configure(JSON.parse(json) as TouchOptions, rank), [touch, json, rank])
}
