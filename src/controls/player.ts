import { Vector3 } from 'three'
import { Director } from '../camera/director.js'
import type { Bodies, Body, CharacterOptions } from '../contracts/bodies.js'
import { Input } from '../input/input.js'
import type { Engine } from '../kernel/engine.js'
import { Priority, type TaskOptions } from '../kernel/task.js'
import type { Point } from '../math/point.js'
import { ActorObject } from '../render/actor.js'
import { finite, readProp, reportTo } from '../scene/prop-rules.js'
import { Stage } from '../scene/stage.js'
import { FirstPersonShot } from './first-person-shot.js'
import { Legs } from './legs.js'
import { MouseLook } from './mouse-look.js'
import { SavedPlayer, type SavedLook } from './saved-player.js'

export interface FpsOptions extends CharacterOptions {
  /** Where the feet start, in metres. A new value teleports the player. Default `[0, 0, 0]`. */
  position?: Point
  /** The heading at the start, in radians: 0 looks down -Z, and more turns left. A new value turns the player. Default 0. */
  yaw?: number
  /** How far up it looks at the start, in radians. Default 0. */
  pitch?: number
  /** Walking speed, in metres per second. Default 4. */
  speed?: number
  /** The height of the eyes above the feet, in metres. Default 1.7. */
  eyeHeight?: number
  /** Radians of turn per pixel of mouse movement. Default 0.002. */
  sensitivity?: number
  /** Whether pushing the mouse forward looks down. Default false. */
  invertY?: boolean
  /** While false it leaves the camera, the pointer and the keys alone. Default true. */
  enabled?: boolean
}

const DEFAULTS = { yaw: 0, pitch: 0, speed: 4, eyeHeight: 1.7, sensitivity: 0.002 }

type Settings = typeof DEFAULTS

/** The actor named `player`. Its `position` is its feet. */
export class Player extends ActorObject {
  override readonly component: string = 'Player'
  /** @internal The physics that it is inside, if any. */
  bodies: Bodies | null = null
  private readonly settings: Settings = { ...DEFAULTS }
  private enabled = true
  private invertY = false
  private look: MouseLook | null = null
  private director: Director | null = null
  private shot: FirstPersonShot | null = null
  private legs: Legs | null = null
  private build: CharacterOptions = {}
  private stopLooking: (() => void) | undefined

  /** How fast it moved in the latest tick, in metres per second. */
  get velocity(): Readonly<Vector3> {
    return this.legs?.velocity ?? new Vector3()
  }

  /** How fast it walks over its ground, in metres per second. Unlike `velocity`, a ride, a fall or a knock adds nothing. */
  get groundSpeed(): number {
    return this.legs?.groundSpeed ?? 0
  }

  /** Whether it stands on something. Outside `<Physics>` it always does. */
  get grounded(): boolean {
    return this.legs?.character?.grounded ?? true
  }

  get crouching(): boolean {
    return this.legs?.character?.crouching ?? false
  }

  /** Inside `<Physics>`: an impulse or a velocity launches the player, as a jump pad does. */
  override get body(): Body | undefined {
    return this.legs?.character?.body
  }

  /** The heading, in radians: 0 looks down -Z, and more turns left. */
  get yaw(): number {
    return this.look?.ticked.yaw ?? this.settings.yaw
  }

  /** How far up it looks, in radians. */
  get pitch(): number {
    return this.look?.ticked.pitch ?? this.settings.pitch
  }

  override teleport(position: Point): void {
    super.teleport(position)
    this.placed()
  }

  /** @internal */
  override placed(): void {
    this.snap()
    if (!this.stage || !this.hasCamera) return
    this.carryCamera()
    this.stage.cameraMotion.snap()
  }

  /** @internal */
  configure(options: FpsOptions, engine: Engine): void {
    const { settings } = this
    const { yaw, pitch } = settings
    const report = reportTo(engine.log, 'useFpsControls')
    for (const key of Object.keys(DEFAULTS) as (keyof Settings)[])
      settings[key] = readProp(key, options[key] ?? DEFAULTS[key], finite(settings[key]), report)
    const resumed = !this.enabled && (options.enabled ?? true)
    this.enabled = options.enabled ?? true
    this.invertY = options.invertY ?? false
    this.build = options
    this.legs?.character?.configure(options)
    if (!this.look) return
    Object.assign(this.look, { sensitivity: settings.sensitivity, invertY: this.invertY })
    if (resumed) this.placed()
    if (!this.enabled) return
    if (yaw !== settings.yaw || pitch !== settings.pitch) this.look.set(settings.yaw, settings.pitch)
    else if (resumed) this.look.set(this.yaw, this.pitch)
  }

  /** @internal */
  override mount(engine: Engine): void {
    super.mount(engine)
    engine.scene.add(this)
    engine.system(SavedPlayer)
    this.legs = new Legs(this, engine, this.bodies)
    this.legs.character?.configure(this.build)
    this.director = engine.system(Director)
    this.look = new MouseLook(engine, 'look', () => this.hasCamera)
    Object.assign(this.look, { sensitivity: this.settings.sensitivity, invertY: this.invertY })
    this.shot = new FirstPersonShot(this.look, (target) => this.placeEyes(target))
    this.stopLooking = this.look.listen(() => this.hasControl)
    if (this.enabled) this.look.set(this.settings.yaw, this.settings.pitch)
    this.placed()
  }

  /** @internal */
  saveLook(): SavedLook {
    const glide = this.legs?.saveGlide()
    return { yaw: this.yaw, pitch: this.pitch, ...(glide && { glide }) }
  }

  /** @internal */
  restoreLook({ yaw, pitch, glide }: SavedLook = this.settings): void {
    this.look?.set(yaw, pitch)
    this.legs?.restoreGlide(glide)
  }

  /** @internal */
  restoreView(): void {
    this.look?.set(this.yaw, this.pitch)
    this.carryCamera()
  }

  /** @internal Takes the pointer and the camera's rotation, until the result is called. */
  takeControl(engine: Engine): () => void {
    const { cameraMotion } = engine.system(Stage)
    const unwant = engine.system(Input).pointer?.want()
    const director = engine.system(Director)
    cameraMotion.rotationIsLive = true
    director.player = this.shot
    director.review()
    return () => {
      if (director.player === this.shot) director.player = null
      director.review()
      cameraMotion.rotationIsLive = false
      unwant?.()
    }
  }

  /** @internal */
  override unmount(): void {
    this.stopLooking?.()
    this.legs?.character?.release()
    this.removeFromParent()
    super.unmount()
  }

  /** @internal */
  readonly walking: TaskOptions = {
    name: 'player',
    priority: Priority.controls,
    tick: (step) => {
      const look = this.look!
      if (!this.hasControl) return this.legs!.stand()
      look.aim(look.ticked)
      this.legs!.walk(look.ticked, this.settings, step)
      this.rotation.y = look.ticked.yaw
      this.carryCamera()
    },
    update: () => void (this.enabled && this.look!.aim(this.look!.live)),
  }

  /** @internal It runs after physics and the game's own ticks, which may have moved the player. */
  readonly watching: TaskOptions = {
    name: 'player view',
    priority: Priority.afterPhysics,
    tick: () => this.carryCamera(),
  }

  /** Whether it answers to the input: no other camera has the view, or the view is on its way back. */
  private get hasControl(): boolean {
    return this.enabled && (this.director!.current ?? this.shot) === this.shot
  }

  private get hasCamera(): boolean {
    return this.enabled && !this.director!.directing
  }

  private carryCamera(): void {
    if (this.hasCamera) this.placeEyes(this.stage!.engine.camera.position)
  }

  private placeEyes(position: Vector3): void {
    const character = this.legs?.character
    position.copy(this.position)
    position.y += this.settings.eyeHeight - (character ? character.sag : 0)
  }
}
