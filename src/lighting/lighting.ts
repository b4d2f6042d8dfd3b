import type { Camera } from 'three'
import { Download } from '../kernel/download.js'
import type { Engine } from '../kernel/engine.js'
import { Roster } from '../scene/roster.js'
import { Stage } from '../scene/stage.js'
import type * as Extras from './light-extras.js'
import type { LightObject } from './light-node.js'
import { LightRenderer } from './light-renderer.js'
import type { LightSorter } from './light-sorter.js'
import { PER_TEXEL } from './list-layout.js'
import type { Slides } from './projector/slides.js'
import type { Shadows } from './shadows/shadows.js'
import type { Source } from './source.js'

/** All of one game's lights: which of them shine, and how brightly. `LightRenderer` takes it from there. */
export class Lighting {
  readonly lights = new Roster<LightObject>()
  /** Null where there is no GPU. */
  readonly renderer: LightRenderer | null
  /** Fetched when a light first has a range, or there are more than one texel lists. */
  readonly sorter: Download<LightSorter>
  /** Fetched when a light first asks for a shadow. */
  readonly shadows: Download<Shadows>
  /** Fetched when a light first flickers, or has a slide. */
  readonly extras: Download<Pick<typeof Extras, 'flickerAt' | 'Projection'>>

  /** The omni lights, spots and suns that ask to shine. */
  private readonly sources: Source[] = []

  constructor(private readonly engine: Engine) {
    const stage = engine.system(Stage)
    this.renderer = engine.renderer && new LightRenderer(engine)
    this.sorter = new Download(engine, `lights past the first ${PER_TEXEL}`, () =>
      import('./light-sorter.js').then((code) => new code.LightSorter(engine)),
    )
    this.shadows = new Download(engine, 'shadows', () =>
      import('./shadows/shadows.js').then((code) => new code.Shadows(engine)),
    )
    this.extras = new Download(engine, 'flickers and projectors', () => import('./light-extras.js'))
    stage.beforeDraw((camera) => this.update(camera))
  }

  readonly loadSlides = (): void => this.lights.items.forEach((light) => light.loadSlide())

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
    let slides: Slides | undefined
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
        slides ??= source.projection?.slides
        if (!sorter) source.fade = 1
        sources[count++] = source
      }
    }
    sources.length = count

    sorter?.budget.apply(sources, lights)
    for (let i = 0; i < count; i++) if (sources[i].fade > 0) shining++
    engine.stats.lights = shining
    slides?.update()
    this.shadows.code?.update(camera)
    renderer?.update(sources, sorter)
  }
}
