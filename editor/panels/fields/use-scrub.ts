import { use, useEffect, useRef, type PointerEvent } from 'react'
import { useLatest } from '../../../hooks/use-latest.js'
import { HostContext } from './context.js'

/** In pixels: how far the pointer goes for one step, and before a press is a drag. */
const PIXELS_PER_STEP = 3

/** Makes a sideways drag on a field that has no focus step its number, as one undo step. A click gives it the focus. */
export function useScrub(
  name: string,
  stepper: () => (steps: number) => void,
): (event: PointerEvent<HTMLInputElement>) => void {
  const host = use(HostContext)
  const latest = useLatest(stepper)
  const abandon = useRef<() => void>(undefined)
  useEffect(() => () => abandon.current?.(), [])
  return (down) => {
    const input = down.currentTarget
    if (down.button !== 0 || input.matches(':focus, :disabled')) return
    down.preventDefault()
    input.parentElement?.focus()
    input.setPointerCapture(down.pointerId)
    const listening = new AbortController()
    const { signal } = listening
    let from = down.clientX
    let drag: { gesture: ReturnType<typeof host.gesture>; step: (steps: number) => void } | undefined
    const end = (keep: boolean): void => {
      if (signal.aborted) return
      listening.abort()
      if (keep && drag) drag.gesture.end()
      else if (keep) input.focus()
      else drag?.gesture.cancel()
    }
    abandon.current = () => end(false)
    const onMove = ({ clientX, shiftKey, altKey }: globalThis.PointerEvent): void => {
      const steps = Math.trunc((clientX - from) / PIXELS_PER_STEP)
      if (steps === 0) return
      from += steps * PIXELS_PER_STEP
      drag ??= { gesture: host.gesture(name), step: latest.current() }
      drag.step(steps * (shiftKey ? 10 : altKey ? 0.1 : 1))
    }
    const onKey = (event: KeyboardEvent): void => {
      event.stopPropagation()
      if (event.key === 'Escape') end(false)
    }
    input.addEventListener('pointermove', onMove, { signal })
    input.addEventListener('pointerup', () => end(true), { signal })
    input.addEventListener('pointercancel', () => end(false), { signal })
    input.ownerDocument.addEventListener('keydown', onKey, { signal, capture: true })
  }
}
