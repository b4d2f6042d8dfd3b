import { createRoot } from 'react-dom/client'
import { frameOf } from '../../src/input/surroundings.js'
import type { Engine } from '../../src/kernel/engine.js'
import { Controls } from './controls.js'
import { Panel } from './panel.js'
import type { Settings } from './settings.js'

/** The game hears these on the page or on the canvas's wrapper. Releases still reach it, so that nothing stays held. */
const KEPT_IN = ['keydown', 'pointerdown', 'mousedown', 'touchstart', 'click', 'dblclick', 'contextmenu', 'wheel']

export interface InspectorSurface {
  show(settings: Settings): void
  dispose(): void
}

/** When the focused control is removed the page gets the focus, and the game would take that for its own. */
function keepFocus(host: HTMLElement, signal: AbortSignal): void {
  const page = host.ownerDocument
  const options = { signal, capture: true }
  let inside = false
  const note = (event: Event): void => void (inside = event.composedPath().includes(host))
  const reclaim = (event: Event): void => {
    if (!inside || event.target !== page.body) return
    event.stopPropagation()
    host.querySelector<HTMLElement>('.fl-root')?.focus({ preventScroll: true })
  }
  page.addEventListener('focusin', note, options)
  page.addEventListener('pointerdown', note, options)
  page.addEventListener('keydown', reclaim, options)
}

/** A React root over the game and its HUD. It is no part of the game's commits, so a tick never waits for it. */
export function openInspector(engine: Engine, canvas: HTMLCanvasElement): InspectorSurface {
  const host = canvas.ownerDocument.createElement('div')
  host.dataset.footlightInspector = ''
  host.style.cssText = 'position:absolute;inset:0;z-index:2;overflow:clip;pointer-events:none'
  for (const type of KEPT_IN) host.addEventListener(type, (event) => event.stopPropagation(), { passive: true })
  host.addEventListener('pointermove', (event) => void (event.buttons === 0 && event.stopPropagation()))
  const frame = frameOf(canvas) ?? canvas.parentNode
  frame?.appendChild(host)
  const listening = new AbortController()
  keepFocus(host, listening.signal)
  const controls = new Controls(engine)
  const root = createRoot(host)
  return {
    show: (settings) => root.render(<Panel controls={controls} canvas={canvas} host={host} settings={settings} />),
    dispose() {
      listening.abort()
      host.remove()
      controls.dispose()
      // The game may be ending inside a commit of react-dom's, when no root can be unmounted.
      queueMicrotask(() => root.unmount())
    },
  }
}
