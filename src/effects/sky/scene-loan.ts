import { Color, Fog, type Scene, type Texture } from 'three'

/** Where fog of the sky's own making begins, as a share of where it is complete. */
const FOG_START = 0.1

/** Sets a scene's environment and fog, and puts back what it had. What someone else sets meanwhile is left alone. */
export class SceneLoan {
  private environment: Texture | null = null
  private ownEnvironment: Texture | null = null
  private readonly fog = new Fog(0)
  private ownFog: Scene['fog'] = null
  private tinted: Scene['fog'] = null
  private readonly ownColor = new Color()

  constructor(private readonly scene: Scene) {}

  light(environment: Texture | null): void {
    const { scene } = this
    if (scene.environment === this.environment && this.environment)
      scene.environment = environment ?? this.ownEnvironment
    else if (environment && (!this.environment || !scene.environment)) {
      this.ownEnvironment = scene.environment
      scene.environment = environment
    }
    this.environment = environment
  }

  /** True tints the scene's fog, and a number makes fog that is complete at that many metres. */
  haze(wanted: boolean | number, color: Color): void {
    const { scene, fog } = this
    if (typeof wanted === 'number' && wanted > 0) {
      if (scene.fog !== fog) this.ownFog = scene.fog
      scene.fog = fog
      fog.near = wanted * FOG_START
      fog.far = wanted
    } else if (scene.fog === fog) scene.fog = this.ownFog
    const tinted = wanted ? scene.fog : null
    if (tinted !== this.tinted) {
      this.tinted?.color.copy(this.ownColor)
      if (tinted) this.ownColor.copy(tinted.color)
      this.tinted = tinted
    }
    tinted?.color.copy(color)
  }
}
