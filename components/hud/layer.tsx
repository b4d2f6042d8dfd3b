import { Activity, type ReactNode } from 'react'
import { GuestRoots } from '../../hooks/react-commit.js'
import type { Engine } from '../../src/kernel/engine.js'
import { createPageSurface } from './page-surface.js'
import { HEADLESS_SURFACE, type Surface } from './surface.js'

/** What one `<Hud>` shows. */
export interface Sheet {
  node: ReactNode
  shown: boolean
}

/** The one DOM root of a game, which holds every `<Hud>` in the order in which they mounted. */
export class HudLayer {
  private readonly sheets = new Map<Sheet, number>()
  private added = 0
  /** Whether a sheet has gone since the last render. */
  private stale = false
  private surface: Surface | undefined

  constructor(private readonly engine: Engine) {
    const headless = engine.systems.find(HEADLESS_SURFACE)
    if (headless) {
      const arrived = engine.loading.hold()
      void headless()
        .then((surface) => this.attach(surface))
        .catch((error: unknown) => engine.log.error('The HUD could not start', error))
        .finally(arrived)
    } else if (engine.renderer) this.attach(createPageSurface(engine.renderer.domElement))
  }

  add(sheet: Sheet): () => void {
    this.sheets.set(sheet, this.added++)
    return () => {
      this.sheets.delete(sheet)
      // React forbids updates from the effect that reports a removal.
      this.stale = true
      this.engine.loop.defer(() => void (this.stale && this.update()))
    }
  }

  update(): void {
    this.stale = false
    if (this.engine.disposed) return
    this.surface?.render(
      Array.from(this.sheets, ([{ node, shown }, key]) => (
        <Activity key={key} mode={shown ? 'visible' : 'hidden'}>
          {node}
        </Activity>
      )),
    )
  }

  dispose(): void {
    this.surface?.dispose()
  }

  private attach(surface: Surface): void {
    if (this.engine.disposed) return surface.dispose()
    this.surface = surface
    this.engine.system(GuestRoots).roots.push({
      flush: () => {
        if (this.stale) this.update()
        return surface.flush()
      },
    })
    this.update()
  }
}
