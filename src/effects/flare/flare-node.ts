import {
  Color,
  CustomBlending,
  MathUtils,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  Uniform,
  Vector2,
  Vector3,
  type Camera,
} from 'three'
import type { Engine } from '../../kernel/engine.js'
import type { Log } from '../../kernel/log.js'
import type { Task } from '../../kernel/task.js'
import { LightObject } from '../../lighting/light-node.js'
import { Lighting } from '../../lighting/lighting.js'
import { SceneDepth } from '../../render/scene-depth.js'
import { SceneNode } from '../../scene/node.js'
import { viewStart } from '../../scene/view-start.js'
import { Backdrop, ORTHOGRAPHIC_SLOPE } from '../sky/backdrop.js'
import { createCloudField } from '../sky/cloud-glsl.js'
import { amount, rule, Settings, tint, within, type Tint } from '../../scene/prop-rules.js'
import { Sky, SKY_PRIORITY } from '../sky/sky.js'
import { FLARE_FRAGMENT, FLARE_VERTEX, FLARE_VERTICES } from './flare-glsl.js'

export interface FlareSettings {
  /** Multiplies the whole flare. Default 1. */
  intensity?: number
  /** Multiplies the size of every part. Default 1. */
  size?: number
  /** Multiplies the source's own colour. Default white. */
  color?: Tint
  /** The strength of the glow and rays round the source. Default 1. */
  glare?: number
  /** The strength of the level streak through it. Default 1. */
  streak?: number
  /** The strength of the aperture's images across the screen. Default 1. */
  ghosts?: number
  /** The radius of what must be hidden to put it out: metres on a light, radians on a sun. Default 0.15 m, or 0.025. */
  radius?: number
  /** While true it is not drawn and costs nothing. Default false. */
  suspended?: boolean
}

/** In metres. What is this near a light, such as its bulb, does not hide it. */
const LIGHT_RADIUS = 0.15
/** In radians. */
const SUN_RADIUS = 0.025
/** In metres. */
const SUN_DISTANCE = 1e8
/** Added to a low sun's colour, so that its flare shows against a sky of the same colour. */
const SUN_WHITENESS = 0.2
/** The lux at the camera that give half of a full flare. */
const HALF_FLARE_LUX = 0.25
/** It fades between these distances from the screen's centre, where 1 is the edge. */
const EDGE = [0.8, 1.08] as const
/** After everything else in the scene, since it is made in the lens. */
const FLARE_ORDER = 1e9

const point = new Vector3()
const eye = new Vector3()

/** What a `<LensFlare>`'s ref holds. Its fields may be set at any time. */
export class LensFlareObject extends SceneNode {
  override readonly component: string = 'LensFlare'
  intensity = 1
  size = 1
  color = new Color()
  glare = 1
  streak = 1
  ghosts = 1
  radius: number | null = null
  private task: Task | null = null
  private wantsSuspended = false
  private readonly uniforms = {
    ...createCloudField(),
    place: new Uniform(new Vector3()),
    disc: new Uniform(new Vector2()),
    toSun: new Uniform(new Vector3()),
    tint: new Uniform(new Color()),
    parts: new Uniform(new Vector3()),
    size: new Uniform(1),
    aspect: new Uniform(1),
    cloudiness: new Uniform(0),
  }
  private readonly mesh = new Backdrop(
    'lens flare',
    {
      vertexShader: FLARE_VERTEX,
      fragmentShader: FLARE_FRAGMENT,
      uniforms: { ...this.uniforms },
      transparent: true,
      depthTest: false,
      // A screen blend, which brightens without burning out.
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcColorFactor,
      blendSrcAlpha: OneFactor,
      blendDstAlpha: OneMinusSrcAlphaFactor,
    },
    FLARE_VERTICES,
  )
  private readonly settings = new Settings({
    intensity: amount(1),
    size: amount(1),
    color: tint(),
    glare: amount(1),
    streak: amount(1),
    ghosts: amount(1),
    radius: rule(null, 'a number above 0', (value) => within(value, 1e-6)),
  })
  private release: (() => void) | null = null
  /** The sun or the light that it shows in this frame. */
  private source: LightObject | null = null

  get suspended(): boolean {
    return this.task ? this.task.state !== 'running' : this.wantsSuspended
  }

  /** Stops drawing it until `resume`. */
  suspend(): void {
    this.task?.suspend()
  }

  resume(): void {
    this.task?.resume()
  }

  /** @internal */
  configure(settings: FlareSettings, log: Log): void {
    this.settings.apply(this, settings, log)
    if (this.wantsSuspended === Boolean(settings.suspended)) return
    this.wantsSuspended = !this.wantsSuspended
    if (this.wantsSuspended) this.suspend()
    else this.resume()
  }

  /** @internal */
  override mount(engine: Engine): void {
    const { mesh } = this
    this.add(mesh)
    super.mount(engine)
    const depth = engine.system(SceneDepth)
    const sky = engine.system(Sky)
    Object.assign(mesh.material.uniforms, depth.uniforms)
    mesh.renderOrder = FLARE_ORDER
    mesh.onBeforeRender = (renderer, _scene, camera) => depth.capture(renderer, camera)
    const allocation = mesh.allocate(engine.heaps.open('scene'))
    const task = (this.task = engine.tasks.add({
      name: this.name || 'lens flare',
      priority: SKY_PRIORITY + 1,
      suspended: this.wantsSuspended,
      preRender: () => void (this.source = this.findSource(engine, sky)),
    }))
    const stopDrawing = this.stage!.beforeDraw((camera) => {
      // Before the game is ready it is shown with no light, so that its program is compiled with the rest.
      mesh.visible = !engine.ready || (task.state === 'running' && camera === engine.camera && this.aim(camera, sky))
    })
    this.release = () => {
      stopDrawing()
      task.stop()
      allocation.free()
    }
  }

  /** @internal */
  override unmount(): void {
    this.release?.()
    this.release = this.task = this.source = null
    super.unmount()
  }

  private findSource(engine: Engine, sky: Sky): LightObject | null {
    for (let above = this.parent; above; above = above.parent) if (above instanceof LightObject) return above
    if (sky.box) return sky.box.light
    const { items } = engine.system(Lighting).lights
    for (let i = 0; i < items.length; i++) if (items[i].kind === 'sun' && items[i].shown) return items[i]
    if (sky.boxes.length === 0 && !engine.loading.pending) {
      engine.log.once('warn', `${this.label} has nothing to show. Put it in a <Light>, or add a <Skybox> or a sun.`)
    }
    return null
  }

  /** Sets the uniforms, and says whether there is anything to draw. */
  private aim(camera: Camera, sky: Sky): boolean {
    const { source, uniforms } = this
    if (!source || source.kind === 'ambient' || !this.shown) return false
    const sun = source.kind === 'sun'
    const lux = source === sky.box?.light ? this.fromSky(sky) : this.fromLight(source, camera)
    const p = camera.projectionMatrix.elements
    const orthographic = p[11] === 0
    const aspect = Math.abs(p[5] / p[0])
    const radius = this.radius ?? (sun ? SUN_RADIUS : LIGHT_RADIUS)
    if (sun) point.copy(uniforms.toSun.value).transformDirection(camera.matrixWorldInverse)
    else point.setFromMatrixPosition(this.matrixWorld).applyMatrix4(camera.matrixWorldInverse)
    const depth = -point.z
    if (!(depth > (sun ? 0 : viewStart(camera)) && lux > 0)) return false
    let scale = sun || orthographic ? p[5] : p[5] / depth
    if (sun && orthographic) {
      scale = 1 / ORTHOGRAPHIC_SLOPE
      point.set((point.x * scale) / depth / aspect, (point.y * scale) / depth, 0)
    } else point.applyMatrix4(camera.projectionMatrix)
    const inside = 1 - MathUtils.smoothstep(Math.max(Math.abs(point.x), Math.abs(point.y)), EDGE[0], EDGE[1])
    const strength = lux / (lux + HALF_FLARE_LUX)
    if (!(inside * this.intensity > 0)) return false

    uniforms.place.value.set(point.x, point.y, sun ? SUN_DISTANCE : depth - radius * 1.5)
    uniforms.disc.value.set((radius * scale) / aspect, radius * scale)
    const color = uniforms.tint.value
    color.multiplyScalar(1 / Math.max(color.r, color.g, color.b, 1e-6)).multiply(this.color)
    color.convertLinearToSRGB().multiplyScalar(inside * strength * this.intensity)
    uniforms.parts.value.set(this.glare, this.streak, this.ghosts)
    uniforms.size.value = this.size * (sun ? 1 : 0.6 * strength)
    uniforms.aspect.value = aspect
    const layer = sun ? sky.thickest : null
    uniforms.cloudiness.value = layer?.opacity ?? 0
    uniforms.cloudNoise.value = layer?.field.cloudNoise.value ?? null
    if (layer) {
      uniforms.cloudForm.value.copy(layer.field.cloudForm.value)
      uniforms.cloudDrift.value.copy(layer.field.cloudDrift.value)
    }
    return true
  }

  /** The sun flares whether or not it is a light, until it sets. The moon does not. */
  private fromSky({ daylight }: Sky): number {
    this.uniforms.toSun.value.copy(daylight.sun)
    this.uniforms.tint.value.copy(daylight.light).addScalar(SUN_WHITENESS)
    return daylight.lux * MathUtils.smoothstep(daylight.sun.y, -SUN_RADIUS, 2 * SUN_RADIUS) ** 2
  }

  /** The light that reaches the camera. A light is seen from beyond its range, so that is left out. */
  private fromLight(light: LightObject, camera: Camera): number {
    const { source, stage } = light
    if (!stage || !light.refresh(stage.engine)) return 0
    const { glow, direction, angle, penumbra } = source
    const lux = Math.max(glow.r, glow.g, glow.b)
    this.uniforms.tint.value.copy(glow)
    this.uniforms.toSun.value.copy(direction).negate()
    if (light.kind === 'sun') return lux
    const distance = eye.setFromMatrixPosition(camera.matrixWorld).sub(source.position).length()
    const off = light.kind === 'omni' ? 0 : eye.angleTo(direction) / angle
    const cone = 1 - MathUtils.smoothstep(off, 1 - Math.max(penumbra, 0.2), 1)
    return (cone * lux) / Math.max(distance ** source.decay, 0.01)
  }
}
