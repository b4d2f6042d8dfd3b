import { useEffect } from 'react'
import { Download } from '../src/kernel/download.js'
import type { Engine } from '../src/kernel/engine.js'

/** Fetches `CentreAim` when a game locks the pointer by itself. The controls that lock it bring that with them. */
export function useCentreAim(engine: Engine): void {
  useEffect(() => {
    const page = engine.renderer?.domElement.ownerDocument
    const code = new Download(engine, 'events under pointer lock', () => import('./centre-aim.js'))
    const follow = (): void => {
      if (page?.pointerLockElement) code.request(({ CentreAim }) => engine.system(CentreAim))
    }
    follow()
    page?.addEventListener('pointerlockchange', follow)
    return () => page?.removeEventListener('pointerlockchange', follow)
  }, [engine])
}
