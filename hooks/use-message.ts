import { useLayoutEffect } from 'react'
import type { MessageType, Payload } from '../src/kernel/bus.js'
import { useLatest } from './use-latest.js'
import { useTracedEngine } from './use-origin.js'

/** Hears messages sent with `engine.bus.send` or posted with `engine.journal.post`. */
export function useMessage<Type extends MessageType>(type: Type, handler: (payload: Payload<Type>) => void): void {
  const { bus } = useTracedEngine()
  const latest = useLatest(handler)
  useLayoutEffect(() => bus.on(type, (payload) => latest.current(payload)), [bus, type, latest])
}
