import type { ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { hasUrgentWork } from '../../hooks/react-commit.js'
import { addOverlay, adoptStyles } from '../../src/input/surroundings.js'
import { HUD_CSS } from './styles.js'
import type { Surface } from './surface.js'

/** A react-dom root over the canvas. */
export function createPageSurface(canvas: HTMLCanvasElement): Surface {
  const overlay = addOverlay(canvas, 'hud')
  const dropStyles = adoptStyles(overlay, HUD_CSS)
  // What a boundary catches is in the engine's log already.
  const root = createRoot(overlay, { onCaughtError: () => {} })
  const fiber = (root as unknown as { _internalRoot: unknown })._internalRoot
  let latest: ReactNode = null
  const again = (): void => root.render(latest)
  return {
    render: (node) => root.render((latest = node)),
    flush() {
      if (!hasUrgentWork(fiber)) return false
      flushSync(again)
      return true
    },
    dispose() {
      overlay.remove()
      dropStyles()
      // The game may be ending inside a commit of react-dom's, when no root can be unmounted.
      queueMicrotask(() => root.unmount())
    },
  }
}
