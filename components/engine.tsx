import { addAfterEffect, useFrame, useThree } from '@react-three/fiber'
import { useEffect, type ReactElement } from 'react'
import { flushSync } from 'react-dom'
import { capFrame } from '../src/kernel/clock.js'
import type { Engine as Kernel } from '../src/kernel/engine.js'
import { Runtime, type EngineProps, type Platform } from './runtime.js'

/** Before every ordinary `useFrame`. A positive priority would take drawing away from r3f. */
const FRAME_PRIORITY = -1000

function Loop({ engine }: { engine: Kernel }): null {
  const invalidate = useThree((state) => state.invalidate)
  // A Canvas that draws on demand may be at rest when the engine mounts or stops being manual.
  useEffect(() => invalidate())
  useFrame((_, delta) => {
    // A frame is already open when `engine.advance` asked for this draw.
    if (engine.loop.busy || engine.disposed) return
    if (!engine.manual) invalidate()
    if (!engine.ready) return
    if (!engine.manual) engine.loop.pass(capFrame(delta))
    engine.loop.begin()
  }, FRAME_PRIORITY)
  useEffect(() => addAfterEffect(() => engine.loop.end()), [engine])
  return null
}

const PLATFORM: Platform = { Loop, flushOuter: flushSync }

/** The engine inside a Canvas that someone else owns. */
export function Engine(props: EngineProps): ReactElement {
  return <Runtime {...props} platform={PLATFORM} />
}

/** What `useEngine()` returns. */
export type Engine = Kernel
