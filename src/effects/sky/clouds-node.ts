import {
  Color,
  CustomBlending,
  MathUtils,
  OneFactor,
  OneMinusSrcAlphaFactor,
  Uniform,
  Vector2,
  Vector3,
  type Texture,
} from 'three'
import { fields } from '../../formats/fields.js'
import { is, type Shaped } from '../../formats/shape.js'
import type { Engine } from '../../kernel/engine.js'
import type { Log } from '../../kernel/log.js'
import type { Point } from '../../math/point.js'
import { createRandom } from '../../math/random.js'
import type { Allocation } from '../../memory/heap.js'
import type { Lease } from '../../memory/shared.js'
import { SceneNode } from '../../scene/node.js'
import { keepEffect } from '../saved-effect.js'
import { Backdrop, SKY_ORDER } from './backdrop.js'
import { CLOUD_FRAGMENT, createCloudField } from './cloud-glsl.js'
import { CLOUDS_PER_TILE } from './cloud-noise.js'
import { metres, Settings, share, tint, vector, type Tint } from '../../scene/prop-rules.js'
import { Sky } from './sky.js'

export interface CloudSettings {
  /** The share of the sky that is cloud, from 0 to 1. Default 0.4. */
  cover?: number
  /** Their velocity, in metres per second; y is ignored. Default `[18, 0, 6]`. */
  wind?: Point
  /** About how wide one cloud is, in metres. Default 1200. */
  size?: number
  /** How far above the camera the layer is, in metres. Default 1500. */
  height?: number
  /** From 0, for crisp edges, to 1, for mist. Default 0.3. */
  softness?: number
  /** Multiplies the colours that the sun gives them. Default white. */
  color?: Tint
  /** From 0 to 1. Default 1. */
  opacity?: number
}

const DRIFT = fields({ origin: is.numbers(2), velocity: is.numbers(2), since: is.number })

type Drift = Shaped<typeof DRIFT.shape>

/** What a `<Clouds>`'s ref holds. Its fields may be set at any time. */
export class CloudsObject extends SceneNode {
  override readonly component: string = 'Clouds'
  cover = 0.4
  wind = new Vector3(18, 0, 6)
  size = 1200
  height = 1500
  softness = 0.3
  color = new Color()
  opacity = 1
  /** @internal */
  readonly field = createCloudField()
  /** @internal */
  readonly mesh = new Backdrop('clouds', {
    fragmentShader: CLOUD_FRAGMENT,
    uniforms: { ...this.field, color: new Uniform(new Color()), opacity: new Uniform(1) },
    // Blended, yet among the opaque things, so that smoke and glass are drawn over it.
    blending: CustomBlending,
    blendSrcAlpha: OneFactor,
    blendDstAlpha: OneMinusSrcAlphaFactor,
  })
  private readonly settings = new Settings({
    cover: share(this.cover),
    wind: vector(this.wind, 'three finite numbers, in metres per second'),
    size: metres(this.size),
    height: metres(this.height),
    softness: share(this.softness),
    color: tint(),
    opacity: share(this.opacity),
  })
  /** The drift is a straight line from the last change of wind, so it does not depend on the frame rate. In tiles. */
  private readonly start = new Vector2()
  private readonly origin = new Vector2()
  private readonly velocity = new Vector2()
  private since = 0
  private held: { sky: Sky; noise: Lease<Texture>; allocation: Allocation } | null = null

  /** @internal */
  configure(settings: CloudSettings, log: Log): void {
    this.settings.apply(this, settings, log)
  }

  /** @internal */
  override mount(engine: Engine): void {
    this.add(this.mesh)
    super.mount(engine)
    keepEffect(engine, 'clouds', DRIFT.shape, CloudsObject)
    const sky = engine.system(Sky)
    const random = createRandom(engine.seed, `clouds ${this.name} ${this.height}`)
    this.origin.copy(this.start.set(random(), random()))
    this.velocity.setScalar(0)
    this.since = engine.time
    this.held = { sky, noise: sky.acquireNoise(), allocation: this.mesh.allocate(engine.heaps.open('scene')) }
    this.field.cloudNoise.value = this.held.noise.value
    Object.assign(this.mesh.material.uniforms, sky.daylight.uniforms, { brightness: sky.brightness })
    sky.layers.push(this)
    this.blow(engine.time)
  }

  /** @internal */
  override unmount(): void {
    const { held } = this
    held?.sky.layers.splice(held.sky.layers.indexOf(this), 1)
    held?.noise.release()
    held?.allocation.free()
    this.held = null
    super.unmount()
  }

  /** @internal */
  save(): Drift {
    return DRIFT.read(this)
  }

  /** @internal */
  restore(saved: Drift | undefined): void {
    if (saved) DRIFT.write(this, saved)
  }

  /** @internal Takes up a change of wind or size at a time, with no jump. */
  blow(time: number): void {
    const { velocity, wind } = this
    const tile = this.size * CLOUDS_PER_TILE
    if (!Number.isFinite((wind.x + wind.z) / tile)) return
    if (velocity.x === wind.x / tile && velocity.y === wind.z / tile) return
    this.origin.addScaledVector(velocity, time - this.since)
    this.since = time
    velocity.set(wind.x / tile, wind.z / tile)
  }

  /** @internal Sets the uniforms for a time, or with null for where the clouds began. */
  pose(time: number | null): void {
    const { field, mesh } = this
    const tile = this.size * CLOUDS_PER_TILE
    const drift = field.cloudDrift.value.copy(time === null ? this.start : this.origin)
    if (time !== null) drift.addScaledVector(this.velocity, time - this.since)
    // The noise repeats, and a float loses its fractions as it grows.
    drift.set(drift.x % 1, drift.y % 1)
    field.cloudForm.value.set(MathUtils.clamp(this.cover, 0, 1), this.softness, this.height / tile, 1 / tile)
    mesh.material.uniforms.color.value = this.color
    mesh.material.uniforms.opacity.value = this.opacity
    // Hiding it instead would leave its program to be compiled when the weather turns.
    mesh.geometry.drawRange.count = this.cover * this.opacity > 0 ? 3 : 0
    // Lower layers are drawn over higher ones.
    mesh.renderOrder = SKY_ORDER + 1 + 1 / (1 + this.height)
  }
}
