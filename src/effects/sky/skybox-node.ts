import { Uniform, Vector2, Vector3, type Texture } from 'three'
import { is, type Shaped } from '../../formats/shape.js'
import type { Engine } from '../../kernel/engine.js'
import type { Log } from '../../kernel/log.js'
import { LightObject } from '../../lighting/light-node.js'
import type { Point } from '../../math/point.js'
import { createRandom } from '../../math/random.js'
import type { Allocation } from '../../memory/heap.js'
import { SceneNode } from '../../scene/node.js'
import { keepEffect } from '../saved-effect.js'
import { Backdrop } from './backdrop.js'
import { PRESETS, type Daylight, type SkyPreset } from './daylight.js'
import { DOME_FRAGMENT, Show } from './dome-glsl.js'
import { Picture } from './picture.js'
import { amount, oneOf, readProps, rule, Settings, share, switchOrAmount, vector } from '../../scene/prop-rules.js'
import { Sky } from './sky.js'

export interface SkyboxSettings {
  /** The URL of an equirectangular image, which may be Radiance HDR, or six faces: +X, -X, +Y, -Y, +Z, -Z. Default none, for a procedural sky. */
  src?: string | readonly string[] | null
  /** A time of day by name. Default `day`. */
  preset?: SkyPreset
  /** The hour, in place of `preset`. The sun rises at 6 and sets at 18. */
  hour?: number
  /** The game seconds that a whole day takes. Default 0, which holds the time. */
  dayLength?: number
  /** Turns the sky about +Y, in radians. Default 0. */
  yaw?: number
  /** The direction of the sun, in place of that of the hour or of an image's brightest spot. */
  sunPosition?: Point
  /** The share of the sky that is cloud, from 0 to 1. `<Clouds>` has the full controls. Default 0. */
  clouds?: number
  /** Multiplies the sky's colours. Default 1. */
  intensity?: number
  /** Multiplies the brightness of the stars. Default 1. */
  stars?: number
  /** Whether the sky lights the scene from all round, or a number that multiplies that light. Default true. */
  environment?: boolean | number
  /** Whether the sun, or at night the moon, shines as a light, or a number that multiplies it. Default true, but false with `src` and no `shadow`. */
  sun?: boolean | number
  /** Whether that light casts shadows: `true` or `"stencil"`. Default false. */
  shadow?: boolean | 'stencil'
  /** Whether the scene's fog takes the horizon's colour. A number adds fog that is complete at that many metres. Default true. */
  fog?: boolean | number
}

const UP = /* @__PURE__ */ new Vector3(0, 1, 0)
/** The sine of the lowest that the light gets, so that it never shines up through the ground. */
const LOWEST_LIGHT = 0.05

const isUrl = (value: unknown): boolean => typeof value === 'string' && value !== ''
const isSource = (value: unknown): boolean =>
  isUrl(value) || (Array.isArray(value) && value.length === 6 && value.every(isUrl))

const CLOCK_RULES = {
  preset: oneOf('day', Object.keys(PRESETS)),
  hour: rule(null, 'an hour, such as 17.5', Number.isFinite),
  dayLength: amount(0),
}

/** The last three are there only where a ref has made them other than the props. */
const savedClock = is.object({
  hour: is.number,
  since: is.number,
  start: is.optional(is.nullable(is.number)),
  preset: is.optional(is.oneOf(...(Object.keys(PRESETS) as SkyPreset[]))),
  dayLength: is.optional(is.number),
})

type SavedClock = Shaped<typeof savedClock>

/** Messages name it by its sky, since the game has no `<Light>` for it. */
class SkyLight extends LightObject {
  override get label(): string {
    return `${(this.parent as SkyboxObject).label}'s sun`
  }
}

/** What a `<Skybox>`'s ref holds. Its fields may be set at any time. */
export class SkyboxObject extends SceneNode {
  override readonly component: string = 'Skybox'
  private presetName: SkyPreset = 'day'
  /** The hour from which its clock runs, or null for the preset's. */
  private start: number | null = null
  private daySeconds = 0
  /** The clock as the props have it. */
  private given = { preset: this.presetName, hour: this.start, dayLength: this.daySeconds }
  yaw = 0
  sunPosition: Vector3 | null = null
  intensity = 1
  stars = 1
  environment: boolean | number = true
  sun: boolean | number | null = null
  shadow: boolean | 'stencil' = false
  fog: boolean | number = true
  /** @internal */
  src: string | readonly string[] | null = null
  /** @internal */
  clouds = 0
  /** @internal The files that are shown. They stay until the next have arrived. */
  picture: Picture | null = null
  private next: Picture | null = null
  private readonly uniforms = {
    show: new Uniform<number>(Show.air),
    hdr: new Uniform(false),
    yaw: new Uniform(new Vector2()),
    panorama: new Uniform<Texture | null>(null),
    cube: new Uniform<Texture | null>(null),
    starlight: new Uniform(1),
    seed: new Uniform(0),
  }
  /** @internal */
  readonly mesh = new Backdrop('sky', { fragmentShader: DOME_FRAGMENT, uniforms: { ...this.uniforms } })
  /** @internal */
  readonly light = Object.assign(new SkyLight(), { kind: 'sun', intensity: 0 })
  private readonly settings = new Settings({
    src: rule(null, 'a URL, or six: +X, -X, +Y, -Y, +Z, -Z', isSource),
    ...CLOCK_RULES,
    yaw: rule(0, 'radians', Number.isFinite),
    sunPosition: vector(null, 'three finite numbers, not all 0', 1e-9),
    clouds: share(0),
    intensity: amount(1),
    stars: amount(1),
    environment: switchOrAmount(true),
    sun: switchOrAmount(null),
    shadow: rule(false, 'true or "stencil"', (value) => typeof value === 'boolean' || value === 'stencil'),
    fog: switchOrAmount(true),
  })
  private held: { sky: Sky; allocation: Allocation } | null = null
  /** The hour was `hour` at the game time `since`. `start` and `dayLength` are the fields as they were then. */
  private readonly clock = { hour: 0, since: 0, start: NaN, dayLength: 0 }

  /** The hour that it shows now, from 0 to 24. Setting it sets the clock, and null gives the preset's. */
  get hour(): number {
    return ((this.hourAt(this.stage?.engine.time ?? 0) % 24) + 24) % 24
  }

  set hour(hour: number | null) {
    this.start = Number.isFinite(hour) ? hour : null
    this.clock.start = NaN
    this.wind()
  }

  get preset(): SkyPreset {
    return this.presetName
  }

  set preset(preset: SkyPreset) {
    this.presetName = preset
    this.wind()
  }

  get dayLength(): number {
    return this.daySeconds
  }

  set dayLength(seconds: number) {
    this.daySeconds = seconds
    this.wind()
  }

  /** @internal */
  configure(settings: SkyboxSettings, log: Log): void {
    this.settings.apply(this, { ...settings, src: settings.src ?? undefined }, log)
    this.given = readProps(CLOCK_RULES, settings, () => {})
    this.load()
  }

  /** @internal */
  override mount(engine: Engine): void {
    this.add(this.mesh, this.light)
    super.mount(engine)
    keepEffect(engine, 'sky', savedClock, SkyboxObject)
    this.light.mount(engine)
    const sky = engine.system(Sky)
    this.held = { sky, allocation: this.mesh.allocate(engine.heaps.open('scene')) }
    this.clock.start = NaN
    this.uniforms.seed.value = Math.floor(createRandom(engine.seed, 'stars')() * 2 ** 32)
    Object.assign(this.mesh.material.uniforms, sky.daylight.uniforms, { brightness: sky.brightness })
    this.wind()
    this.load()
    sky.boxes.push(this)
  }

  /** @internal */
  override unmount(): void {
    this.held?.sky.remove(this)
    this.held?.allocation.free()
    this.picture?.free()
    this.next?.free()
    this.held = this.picture = this.next = null
    this.light.unmount()
    super.unmount()
  }

  /** @internal An hour that has stood still as the props give it is left to them. */
  save(): SavedClock | undefined {
    const { given, clock, start, preset, dayLength } = this
    const changes = {
      ...(start !== given.hour && { start }),
      ...(preset !== given.preset && { preset }),
      ...(dayLength !== given.dayLength && { dayLength }),
    }
    const still = dayLength === 0 && clock.hour === clock.start && Object.keys(changes).length === 0
    return still ? undefined : { hour: clock.hour, since: clock.since, ...changes }
  }

  /** @internal */
  restore(saved: SavedClock | undefined): void {
    const { given, clock } = this
    this.preset = saved?.preset ?? given.preset
    this.dayLength = saved?.dayLength ?? given.dayLength
    this.hour = saved?.start === undefined ? given.hour : saved.start
    clock.hour = saved?.hour ?? clock.hour
    clock.since = saved?.since ?? clock.since
  }

  /** @internal Sets the daylight and the uniforms for a game time. */
  pose(daylight: Daylight, time: number, cover: number): void {
    if (this.next?.settled) {
      this.picture?.free()
      this.picture = this.next
      this.next = null
    }
    const { uniforms, picture, yaw } = this
    const texture = picture?.texture ?? null
    const found = picture?.found
    daylight.place(this.hourAt(time), yaw)
    if (this.sunPosition) daylight.sun.copy(this.sunPosition).normalize()
    else if (found && this.start === null) daylight.sun.copy(found.sun).applyAxisAngle(UP, yaw)
    daylight.paint(cover)
    if (texture) daylight.fill = 1
    if (found) daylight.match(found.horizon, picture.hdr)
    const cube = texture !== null && 'isCubeTexture' in texture
    uniforms.show.value = cube ? Show.cube : texture ? Show.panorama : Show.air
    uniforms.cube.value = cube ? texture : null
    uniforms.panorama.value = cube ? null : texture
    uniforms.hdr.value = texture !== null && picture!.hdr
    uniforms.yaw.value.set(Math.cos(yaw), Math.sin(yaw))
    uniforms.starlight.value = this.stars
  }

  /** @internal */
  shine(daylight: Daylight): void {
    const { light } = this
    const { x, y, z } = daylight.source
    light.intensity = daylight.lux * Number(this.sun ?? (!this.picture?.texture || this.shadow !== false))
    light.color.copy(daylight.light)
    light.shadow = this.shadow
    this.updateWorldMatrix(true, false)
    const m = this.matrixWorld.elements
    this.worldToLocal(light.target.set(m[12] - x, m[13] - Math.max(y, LOWEST_LIGHT), m[14] - z))
  }

  /** Takes up a change at once. Left to the next frame, the hour would depend on the frame rate. */
  private wind(): void {
    const { clock, dayLength } = this
    const start = this.start ?? PRESETS[this.preset]
    if (start === clock.start && dayLength === clock.dayLength) return
    const now = this.stage?.engine.time ?? 0
    clock.hour = start === clock.start ? this.hourAt(now) : start
    clock.since = now
    clock.start = start
    clock.dayLength = dayLength
  }

  private hourAt(time: number): number {
    const { hour, since, dayLength } = this.clock
    return dayLength > 0 ? hour + (24 * (time - since)) / dayLength : hour
  }

  private load(): void {
    const { stage, src } = this
    if (!stage || src === ((this.next ?? this.picture)?.src ?? null)) return
    this.next?.free()
    this.next = src ? new Picture(stage.engine, src, this.label) : null
    if (src) return
    this.picture?.free()
    this.picture = null
  }
}
