import { useLayoutEffect, useRef } from 'react'
import { useEngine } from '../../hooks/use-engine.js'
import { useLifetime } from '../../hooks/use-lifetime.js'
import { openInspector, type InspectorSurface } from './surface.js'
import { checkSettings, type InspectorTab } from './settings.js'

/** Its user can change `open`, `tab` and `width` by hand. A prop takes over again when it changes. */
export interface InspectorProps {
  /** Whether the panel shows, as against a small button that opens it. Default true. */
  open?: boolean
  /** The tab that shows. Default `scene`. */
  tab?: InspectorTab
  /** The edge of the game that it lies along. Default `right`. */
  side?: 'left' | 'right'
  /** Whether a `<Game>` makes room for it, as against being covered. It always covers an `<Engine>`. Default true. */
  dock?: boolean
  /** In CSS pixels. Default 440. */
  width?: number
  /** The `code` of the key that opens and collapses it, or null for none. Default `Backquote`. */
  toggleKey?: string | null
}

/** A panel over the game that explains it: the scene, tasks, frames, memory, log and replays. It does nothing without a page. */
export function Inspector({ open, tab, side, dock, width, toggleKey }: InspectorProps): null {
  const engine = useEngine()
  const surface = useRef<InspectorSurface>(null)
  useLifetime(() => {
    const opened = engine.renderer && openInspector(engine, engine.renderer.domElement)
    surface.current = opened
    return () => opened?.dispose()
  }, [engine])
  useLayoutEffect(() => {
    const settings = checkSettings(engine, { open, tab, side, dock, width, toggleKey })
    surface.current?.show(settings)
  }, [engine, open, tab, side, dock, width, toggleKey])
  return null
}
