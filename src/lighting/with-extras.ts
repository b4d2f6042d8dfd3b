import type { Engine } from '../kernel/engine.js'
import { flickerAt } from './flame.js'
import { Lighting } from './lighting.js'
import { Projection } from './projector/projection.js'

/** The game's lighting, with flicker and slides at work at once: what a tick or a bake finds must not depend on a download. */
export function lightingWithExtras(engine: Engine): Lighting {
  const lighting = engine.system(Lighting)
  if (!lighting.extras.code) lighting.extras.supply({ flickerAt, Projection })
  return lighting
}
