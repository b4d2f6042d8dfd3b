import { Color, Uniform, Vector3, type Object3D, type Texture } from 'three'
import type { Engine } from '../../kernel/engine.js'
import { Priority } from '../../kernel/task.js'
import { Shared, type Lease } from '../../memory/shared.js'
import { textureBytes } from '../../memory/sizes.js'
import { Precompiler } from '../../render/precompiler.js'
import { Stage } from '../../scene/stage.js'
import { createCloudNoise } from './cloud-noise.js'
import type { CloudsObject } from './clouds-node.js'
import { Daylight, PRESETS } from './daylight.js'
import { Environment } from './environment.js'
import { SceneLoan } from './scene-loan.js'
import type { SkyboxObject } from './skybox-node.js'

/** The most times that the environment is drawn in a second of game time. */
const REFRESH_RATE = 4
/** After the game's own tasks, which may set the hour, and before the lens flares. */
export const SKY_PRIORITY = Priority.last - 2

const color = new Color()
const forward = new Vector3()

/** Brings the sky, its clouds, and the light and fog that they give up to date before each frame. */
export class Sky {
  readonly daylight = new Daylight()
  readonly brightness = new Uniform(1)
  /** Oldest first. */
  readonly boxes: SkyboxObject[] = []
  readonly layers: CloudsObject[] = []
  /** The newest that is shown, which hides the others. */
  box: SkyboxObject | null = null
  /** The layer that covers the most. */
  thickest: CloudsObject | null = null
  /** How many times the environment has been drawn. */
  refreshes = 0
  private readonly loan: SceneLoan
  /** Making the noise takes several frames' time, so its pixels stay when the GPU's copy goes. */
  private made: { readonly seed: number | string; readonly noise: Texture } | undefined
  private readonly noise: Shared<'noise', Texture>
  private environment: Environment | null = null
  private readonly meshes: Object3D[] = []
  /** A sum of all that the environment depends on, when it was last drawn. NaN when it is blank. */
  private drawnState = NaN
  private drawnPeriod = -1
  private lastTime = -1

  constructor(private readonly engine: Engine) {
    this.loan = new SceneLoan(engine.scene)
    this.noise = new Shared((work) => engine.loop.defer(work))
    engine.tasks.add({ name: 'sky', priority: SKY_PRIORITY, tick: () => this.blow(), preRender: () => this.update() })
    engine.system(Precompiler).compiled.add(() => this.update())
    engine.system(Stage).restored.add(() => (this.drawnState = NaN))
  }

  acquireNoise(): Lease<Texture> {
    return this.noise.acquire('noise', () => {
      const { seed, heaps } = this.engine
      if (this.made?.seed !== seed) this.made = { seed, noise: createCloudNoise(seed) }
      const value = this.made.noise
      const allocation = heaps.open('scene').allocate('texture', value.name, textureBytes(value), () => value.dispose())
      return { value, free: () => allocation.free() }
    })
  }

  remove(box: SkyboxObject): void {
    this.boxes.splice(this.boxes.indexOf(box), 1)
    // A sky that takes its place in the same commit keeps the environment.
    this.engine.loop.defer(() => void (this.engine.disposed || this.settle()))
  }

  /** Does all but draw. The environment, the fog and the sun decide the programs, so they are set before any compiles. */
  settle(): void {
    const { engine, boxes, daylight } = this
    let box: SkyboxObject | null = null
    for (let i = boxes.length - 1; i >= 0; i--) {
      if (!box && boxes[i].shown) box = boxes[i]
      boxes[i].mesh.visible = boxes[i].light.visible = boxes[i] === box
    }
    this.box = box
    const time = engine.frameTime
    this.pose(time, time)
    box?.shine(daylight)
    if (box?.environment && engine.renderer) this.environment ??= new Environment(engine.heaps.open('scene'))
    else this.dropEnvironment()
    this.loan.light(this.environment?.texture ?? null)
    daylight.horizonTowards(engine.camera.getWorldDirection(forward), color)
    this.loan.haze(box?.fog ?? false, color.multiplyScalar(this.brightness.value))
  }

  dispose(): void {
    this.loan.light(null)
    this.loan.haze(false, color)
    this.dropEnvironment()
    this.noise.clear()
  }

  private blow(): void {
    for (let i = 0; i < this.layers.length; i++) this.layers[i].blow(this.engine.time)
  }

  private update(): void {
    this.settle()
    const { box, environment, engine, daylight } = this
    const time = engine.frameTime
    const still = time === this.lastTime
    this.lastTime = time
    if (!box || !environment) return
    const period = Math.floor(time * REFRESH_RATE + 1e-6)
    if (period === this.drawnPeriod && !still && !Number.isNaN(this.drawnState)) return
    this.drawnPeriod = period
    // It shows the start of the period, whichever frame comes first in it, so the frame rate changes nothing.
    this.pose(period / REFRESH_RATE, null)
    const state = this.gather(box)
    if (state !== this.drawnState) {
      this.drawnState = state
      this.refreshes++
      environment.draw(engine.renderer!, this.meshes, Number(box.environment), daylight.fill)
    }
    this.pose(time, time)
  }

  private pose(time: number, driftTime: number | null): void {
    const { box, layers, daylight } = this
    let clear = 1
    this.thickest = null
    for (let i = 0; i < layers.length; i++) {
      const layer = layers[i]
      layer.pose(driftTime)
      if (!layer.shown) continue
      clear *= 1 - Math.min(1, layer.cover * layer.opacity)
      if (!this.thickest || layer.cover > this.thickest.cover) this.thickest = layer
    }
    this.brightness.value = box?.intensity ?? 1
    if (box) return box.pose(daylight, time, 1 - clear)
    daylight.place(PRESETS.day, 0)
    daylight.paint(1 - clear)
  }

  /** Lists what the environment shows, and returns a number that changes when any of it does. */
  private gather(box: SkyboxObject): number {
    const { meshes, layers } = this
    const { x, y, z } = this.daylight.sun
    let count = 0
    meshes[count++] = box.mesh
    let state = x + 1.1 * y + 1.3 * z + 1.7 * box.yaw + 1.9 * box.intensity + 2.3 * Number(box.environment)
    state += 2.9 * box.stars + 3.1 * (box.picture?.texture?.id ?? -1)
    for (let i = 0; i < layers.length; i++) {
      const layer = layers[i]
      if (!layer.shown) continue
      meshes[count++] = layer.mesh
      const { r, g, b } = layer.color
      state = state * 1.01 + layer.cover + 1.1 * layer.softness + 1.3 * layer.opacity + 1.7 * r + 1.9 * g + 2.3 * b
      state += layer.height / layer.size
    }
    meshes.length = count
    return state || 0
  }

  private dropEnvironment(): void {
    this.environment?.free()
    this.environment = null
    this.drawnState = NaN
  }
}
