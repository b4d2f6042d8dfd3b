import type { Color, Object3D } from 'three'
import type { Engine } from '../../kernel/engine.js'
import { BeforeRestore } from '../../scene/before-restore.js'
import { LightObject } from '../light-node.js'

interface Glow {
  readonly color: Color
  readonly intensity: number
  readonly visible: boolean
}

const glowOf = ({ color, intensity, ownVisible }: LightObject): Glow => ({
  color: color.clone(),
  intensity,
  visible: ownVisible,
})

/**
 * The colour, intensity and visibility of each light under a root, from before a tick or restored state changed them.
 * The game plays on while a saved bake is fetched, and whether that fits must not depend on how long it took.
 */
export class FirstGlows {
  private readonly glows = new Map<LightObject, Glow>()

  constructor(private readonly root: Object3D) {}

  /** Takes down each new light before it can be changed, until the result is called. */
  watch(engine: Engine): () => void {
    const note = (): void => this.root.traverse(this.add)
    const stops = [engine.loop.beforeTick.add(note), engine.system(BeforeRestore).add(note)]
    return () => stops.forEach((stop) => stop())
  }

  /** Gives each light its first glow, or, called again, gives back the one that it had. */
  swap(): void {
    for (const [light, { color, intensity, visible }] of this.glows) {
      this.glows.set(light, glowOf(light))
      light.color.copy(color)
      light.intensity = intensity
      light.visible = visible
    }
  }

  private readonly add = (object: Object3D): void => {
    if (object instanceof LightObject && !this.glows.has(object)) this.glows.set(object, glowOf(object))
  }
}
