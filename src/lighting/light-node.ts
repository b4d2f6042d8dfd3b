import { Color, MathUtils, Vector3 } from 'three'
import type { Engine } from '../kernel/engine.js'
import type { TextureSource } from '../render/material-description.js'
import { SceneNode } from '../scene/node.js'
import { placeSeed } from '../scene/place-seed.js'
import { DEFAULT_FLICKER, type Flicker } from './flicker.js'
import { Lighting } from './lighting.js'
import { PER_TEXEL } from './list-layout.js'
import { ALL_ROUND } from './reach.js'
import { Source } from './source.js'

export const LIGHT_TYPES = ['omni', 'spot', 'projector', 'sun', 'ambient'] as const
export type LightType = (typeof LIGHT_TYPES)[number]

/** A sun is a light this many metres away that does not fall off, so the shader needs no case for it. */
const SUN_DISTANCE = 1e10
/** Cells cannot be counted past this many metres, so a longer range is unlimited and a farther light is an error. */
const WORLD_LIMIT = 1e9

const place = new Vector3()
const aim = new Vector3()

/** What a `<Light>`'s ref holds. Its fields may be set at any time, and take effect in the next frame. */
export class LightObject extends SceneNode {
  override readonly component: string = 'Light'
  /** The `type` prop. */
  kind: LightType = 'omni'
  readonly color = new Color(1, 1, 1)
  intensity = 1
  /** In metres; 0 is unlimited. */
  range = 0
  decay = 2
  angle = Math.PI / 3
  penumbra = 0
  /** What a spot or a sun points at, in the same space as `position`. */
  readonly target = new Vector3()
  readonly flicker: Required<Flicker> = { amount: 0, speed: DEFAULT_FLICKER.speed }
  shadow: boolean | 'stencil' = false
  /** What a projector throws. */
  map: TextureSource | null = null
  /** @internal */
  readonly source = new Source()

  private lighting: Lighting | null = null
  private flickerSeed = 0
  private lit = false

  /** @internal */
  override mount(engine: Engine): void {
    super.mount(engine)
    this.flickerSeed = placeSeed(engine, 'flicker', this)
    this.lighting = engine.system(Lighting)
    this.lighting.lights.add(this)
    this.loadSlide()
    this.requestCode()
  }

  /** @internal Asks for the code that it needs before a draw would, so that a game that is loading waits for it. */
  requestCode(): void {
    const { lighting } = this
    if (!lighting) return
    if (this.shadow) lighting.shadows.request()
    if (this.flicker.amount > 0) lighting.extras.request()
    if (this.range > 0 || lighting.lights.items.length > PER_TEXEL) lighting.sorter.request()
  }

  /** @internal Makes its projection agree with its `kind` and `map`, now or once the code for that is here. */
  loadSlide(): void {
    const { source, lighting, slide } = this
    if (!lighting || slide === (source.projection?.map ?? null)) return
    const { code } = lighting.extras
    if (!code) return lighting.extras.request(lighting.loadSlides)
    source.projection?.free()
    source.projection = slide ? new code.Projection(this.stage!.engine, slide) : null
  }

  /** @internal Whether it is a projector whose image has yet to load or fail. */
  get awaitsSlide(): boolean {
    return this.slide !== null && !this.source.projection?.texture
  }

  /** @internal */
  override unmount(): void {
    this.lighting?.lights.delete(this)
    this.lighting = null
    this.source.projection?.free()
    this.source.projection = null
    super.unmount()
  }

  /** @internal Brings `source` up to date with the fields and the world matrix, and says whether it gives any light. */
  refresh(engine: Engine): boolean {
    if (!this.lit || this.intensity === 0) return false
    const { source, color, flicker } = this
    this.loadSlide()
    if (this.awaitsSlide) return false
    const extras = this.lighting?.extras.code
    let strength = this.intensity
    if (extras && flicker.amount > 0) {
      strength *= 1 + Math.min(1, flicker.amount) * extras.flickerAt(engine.frameTime * flicker.speed, this.flickerSeed)
    }
    source.glow.r = color.r * strength
    source.glow.g = color.g * strength
    source.glow.b = color.b * strength
    if (this.kind !== 'ambient') this.shape()

    // One NaN would blacken every pixel that lists this light.
    const { glow, position, direction, decay, angle, penumbra, radius } = source
    const sum = glow.r + glow.g + glow.b + position.x + position.y + position.z + direction.x + decay + angle + penumbra
    const placed = radius === Infinity || (radius > 0 && position.lengthSq() < WORLD_LIMIT ** 2)
    if (placed && Number.isFinite(sum)) return true
    engine.log.once(
      'error',
      `${this.label} is off, because its position, or a field set through its ref, is NaN or out of range.`,
    )
    return false
  }

  /** @internal The way that it points, in the world. */
  getDirection(out: Vector3): void {
    // A light that stands on its target shines down, as three's do by default.
    out.copy(this.target)
    if (out.equals(this.position)) out.y -= 1
    out.applyMatrix4(this.parent!.matrixWorld).sub(place.setFromMatrixPosition(this.matrixWorld)).normalize()
  }

  protected override changed(): void {
    this.lit = this.shown
  }

  private get slide(): TextureSource | null {
    return (this.kind === 'projector' && this.map) || null
  }

  private shape(): void {
    const { source, kind } = this
    const sun = kind === 'sun'
    place.setFromMatrixPosition(this.matrixWorld)
    if (kind === 'omni') aim.set(0, -1, 0)
    else this.getDirection(aim)
    if (sun) place.copy(aim).multiplyScalar(-SUN_DISTANCE)
    const radius = sun || this.range === 0 || this.range > WORLD_LIMIT ? Infinity : this.range
    const { projection } = source
    let angle = kind === 'spot' || kind === 'projector' ? MathUtils.clamp(this.angle, 0, Math.PI / 2) : ALL_ROUND
    if (projection) angle = projection.aim(this, aim, angle)

    // An unlimited light is in every cell wherever it goes.
    const moved = !place.equals(source.position) || !aim.equals(source.direction) || angle !== source.angle
    if (radius !== source.radius || (moved && radius !== Infinity)) source.reshaped = true
    source.position.copy(place)
    source.direction.copy(aim)
    source.radius = radius
    source.angle = angle
    source.decay = sun ? 0 : Math.max(0, this.decay)
    // A slide fades at its own four edges, inside the cone.
    const fading = projection ?? source
    source.penumbra = 0
    fading.penumbra = MathUtils.clamp(this.penumbra, 0, 1)
  }
}
