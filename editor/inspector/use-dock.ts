import { useEffect, useId, useLayoutEffect } from 'react'
import { adoptStyles, frameOf } from '../../src/input/surroundings.js'
import type { Engine } from '../../src/kernel/engine.js'

/** Narrows the canvas and the HUD of a `<Game>` by `room`, a CSS length. The layout round an `<Engine>` is not ours. */
export function useDock(
  engine: Engine,
  canvas: HTMLCanvasElement,
  host: HTMLElement,
  side: 'left' | 'right',
  room?: string,
): void {
  const id = useId()
  // Nothing is written on the game's element, where an inspector that is leaving would undo the work of the next.
  useLayoutEffect(() => {
    if (!frameOf(canvas) || !room) return undefined
    host.setAttribute('data-footlight-inspector', id)
    return adoptStyles(
      canvas,
      `[data-footlight]:has(> [data-footlight-inspector="${id}"]) > :not([data-footlight-inspector]) {
        max-width: calc(100% - ${room}); ${side === 'left' ? `margin-left: ${room}` : ''}
      }`,
    )
  }, [canvas, host, id, side, room])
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
