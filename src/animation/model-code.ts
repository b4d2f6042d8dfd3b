import { Assets } from '../assets/assets.js'
import type { ActorAnimator } from '../contracts/animation.js'
import { Download } from '../kernel/download.js'
import type { Engine } from '../kernel/engine.js'
import type { ActorObject } from '../render/actor.js'
import { MODEL_CODE } from '../render/model-code.js'
import { EarlyPlayback } from './early-playback.js'
import type * as Chunk from './model-chunk.js'

/** The code that copies, skins and animates models. It is fetched beside the first model's file, as part of that load. */
export class ModelCode extends Download<typeof Chunk> {
  constructor(engine: Engine) {
    super(engine, 'animations', () => import('./model-chunk.js'))
    engine.system(Assets).fetchModelCode = () => this.get()
  }

  override supply(code: typeof Chunk): void {
    // `render` needs copyModel, dressModel and adjustMaterial, and may not import this.
    this.engine.systems.provide(MODEL_CODE, code)
    // A load may restore the animation of an actor that has not asked for any.
    if (!this.engine.disposed) this.engine.system(code.Animations)
    super.supply(code)
  }

  create(actor: ActorObject): ActorAnimator {
    return this.code ? this.engine.system(this.code.Animations).create(actor) : new EarlyPlayback(this, actor)
  }
}
