import { useEffect, useLayoutEffect } from 'react'
import { adoptStyles, frameOf } from '../../src/input/surroundings.js'
import type { Engine } from '../../src/kernel/engine.js'

const DOCK_CSS = `
[data-footlight-dock] > :not([data-footlight-inspector]) { max-width: calc(100% - var(--footlight-dock)) }
[data-footlight-dock='left'] > :not([data-footlight-inspector]) { margin-left: var(--footlight-dock) }`

/** Narrows the canvas and the HUD of a `<Game>` by `room`, a CSS length. The layout round an `<Engine>` is not ours. */
export function useDock(engine: Engine, canvas: HTMLCanvasElement, side: 'left' | 'right', room?: string): void {
  useLayoutEffect(() => adoptStyles(canvas, DOCK_CSS), [canvas])
  useLayoutEffect(() => {
    const frame = frameOf(canvas)
    if (!(frame instanceof HTMLElement) || !room) return undefined
    frame.dataset.footlightDock = side
    frame.style.setProperty('--footlight-dock', room)
    return () => {
      delete frame.dataset.footlightDock
      frame.style.removeProperty('--footlight-dock')
    }
  }, [canvas, side, room])
  useEffect(() => {
    if (!frameOf(canvas)) return undefined
    // A new size wipes the canvas, after this frame's draw or in a game that draws only when it is stepped.
    let width = canvas.width
    const observer = new ResizeObserver(() => {
      if (width !== canvas.width && engine.stats.frames > 0) engine.loop.frame()
      width = canvas.width
    })
    observer.observe(canvas)
    return () => observer.disconnect()
  }, [engine, canvas])
}
