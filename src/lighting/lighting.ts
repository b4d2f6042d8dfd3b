import type { Camera } from 'three'
import { Download } from '../kernel/download.js'
import type { Engine } from '../kernel/engine.js'
import { Roster } from '../scene/roster.js'
import { Stage } from '../scene/stage.js'
import type { LightObject } from './light-node.js'
import { LightRenderer } from './light-renderer.js'
import type { LightSorter } from './light-sorter.js'
import { PER_TEXEL } from './list-layout.js'
import type * as SlideCode from './projector/slides.js'
import type { Shadows } from './shadows/shadows.js'
import type { Source } from './source.js'

/** All of one game's lights: which of them shine, and how brightly. `LightRenderer` takes it from there. */
export class Lighting {
  readonly lights = new Roster<LightObject>()
  /** Null where there is no GPU. */
  readonly renderer: LightRenderer | null
  /** Fetched when a light first has a range, or there are more than one texel lists. */
  readonly sorter: Download<LightSorter>
  /** Fetched when a light first asks for a shadow, or has a slide. */
  readonly shadows: Download<Shadows>
  readonly slides: Download<typeof SlideCode>

  /** The omni lights, spots and suns that ask to shine. */
  private readonly sources: Source[] = []

  constructor(private readonly engine: Engine) {
    const stage = engine.system(Stage)
    this.renderer = engine.renderer && new LightRenderer(engine)
    this.sorter = new Download(
      engine,
      `lights past the first ${PER_TEXEL}`,
      async () => new (await import('./light-sorter.js')).LightSorter(engine),
    )
    this.shadows = new Download(
      engine,
      'shadows',
      async () => new (await import('./shadows/shadows.js')).Shadows(engine),
    )
    this.slides = new Download(engine, 'projectors', () => import('./projector/slides.js'))
    stage.beforeDraw((camera) => this.update(camera))
  }

  dispose(): void {
    this.renderer?.dispose()
  }

  private update(camera: Camera): void {
    const { engine, sources, renderer } = this
    const lights = this.lights.items
    const sorter = this.sorter.code
    renderer?.ambient.setScalar(0)
    let count = 0
    let shining = 0
    let projects = false
    for (let i = 0; i < lights.length; i++) {
      const light = lights[i]
      const { source } = light
      light.requestCode()
      if (!light.refresh(engine) || source.projection?.waiting) source.fade = -1
      else if (light.kind === 'ambient') {
        renderer?.ambient.add(source.glow)
        shining++
      } else if (this.shadows.code?.claim(light)) shining++
      else if (!sorter && count === PER_TEXEL) source.fade = -1
      else {
        if (source.projection) projects = true
        if (!sorter) source.fade = 1
        sources[count++] = source
      }
    }
    sources.length = count

    sorter?.budget.apply(sources, lights)
    for (let i = 0; i < count; i++) if (sources[i].fade > 0) shining++
    engine.stats.lights = shining
    if (projects) engine.system(this.slides.code!.Slides).update()
    this.shadows.code?.update(camera)
    renderer?.update(sources, sorter)
  }
}
