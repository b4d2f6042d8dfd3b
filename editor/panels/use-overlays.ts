import { useEffect, useState } from 'react'
import { OVERLAY_KINDS, Overlays, type OverlayKind } from '../../src/diagnostics/overlays/overlays.js'
import type { Engine } from '../../src/kernel/engine.js'

/** Shows overlays in each game that starts inside `root`. Playing starts a new one. */
export function useOverlays(root: HTMLElement | null, kinds: readonly OverlayKind[]): void {
  const [engines, setEngines] = useState<readonly Engine[]>([])
  useEffect(() => {
    const onEngine = (event: Event): void =>
      setEngines((known) => [...known.filter(({ disposed }) => !disposed), (event as CustomEvent<Engine>).detail])
    root?.addEventListener('footlight:engine', onEngine)
    return () => root?.removeEventListener('footlight:engine', onEngine)
  }, [root])
  useEffect(() => {
    for (const engine of engines.filter(({ disposed }) => !disposed))
      for (const kind of OVERLAY_KINDS) engine.system(Overlays).set(kind, kinds.includes(kind))
  }, [engines, kinds])
}
