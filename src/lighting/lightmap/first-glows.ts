import type { Color, Object3D } from 'three'
import { LightObject } from '../light-node.js'

/**
 * The colour and intensity of each light under a root, from before any tick changed them. The game plays on while a
 * saved bake is fetched, and whether that fits must not depend on how long it took.
 */
export class FirstGlows {
  private readonly glows = new Map<LightObject, { color: Color; intensity: number }>()

  constructor(private readonly root: Object3D) {}

  /** Takes down the lights that are new. Call it before each tick. */
  readonly note = (): void => this.root.traverse(this.add)

  /** Gives each light its first glow, or, called again, gives back the one that it had. */
  swap(): void {
    for (const [light, { color, intensity }] of this.glows) {
      this.glows.set(light, { color: light.color.clone(), intensity: light.intensity })
      light.color.copy(color)
      light.intensity = intensity
    }
  }

  private readonly add = (object: Object3D): void => {
    if (!(object instanceof LightObject) || this.glows.has(object)) return
    this.glows.set(object, { color: object.color.clone(), intensity: object.intensity })
  }
}
