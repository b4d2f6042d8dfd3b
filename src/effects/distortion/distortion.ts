import { MathUtils, Vector3, type Object3D } from 'three'
import { DormantParts } from '../../contracts/dormant-parts.js'
import { SavedState } from '../../contracts/saved.js'
import { describe, toError } from '../../formats/describe.js'
import { fields, isAmount, isVector, listUpTo } from '../../formats/fields.js'
import { is, type Shaped } from '../../formats/shape.js'
import type { Engine } from '../../kernel/engine.js'
import { isPoint, readPoint, type Point } from '../../math/point.js'
import { isPartial } from '../../scene/find-from.js'
import { amount, readProp, readProps } from '../../scene/prop-rules.js'
import { reportUnknown } from '../../scene/unknown-options.js'
import { Roster } from '../../scene/roster.js'
import { MAX_WAVES } from './limits.js'

export interface ShockWaveOptions {
  /** How far the ring spreads, in metres. Default 3. */
  radius?: number
  /** How long it takes, in game seconds. Default 0.9. */
  duration?: number
  /** The width of the ring, in metres. Default 0.7. */
  thickness?: number
  /** How hard it bends. Above 1 the picture folds over. Default 1. */
  strength?: number
}

export interface ShockWave extends Readonly<Required<ShockWaveOptions>> {
  /** Its centre in the world. */
  readonly point: Vector3
  /** The game time at which it began, in seconds. */
  readonly start: number
}

/** What `useScreenDistort()` returns. */
export interface ScreenDistortion {
  /** Sends a ring out from a point in the world. */
  readonly shockWave: (point: Point, options?: ShockWaveOptions) => void
  /** Eases the blur to `amount`, from 0 to 1, over `duration` game seconds. The default is at once. */
  readonly blur: (amount: number, options?: { duration?: number }) => void
  /** The waves that are spreading, oldest first. */
  readonly waves: readonly ShockWave[]
  /** How far the calls of `blur` have got. */
  readonly blurAmount: number
}

export interface Haze extends Object3D {
  readonly radius: number
  readonly strength: number
  readonly speed: number
  readonly phase: number
  readonly shown: boolean
  readonly scope: string
}

const WAVE = { radius: amount(3), duration: amount(0.9), thickness: amount(0.7), strength: amount(1) }

const SPREAD = fields({
  radius: isAmount,
  duration: isAmount,
  thickness: isAmount,
  strength: isAmount,
  start: is.number,
})
const EASING = fields({ from: isAmount, to: isAmount, start: is.number, duration: isAmount })
const NO_BLUR = { from: 0, to: 0, start: 0, duration: 0 }

const savedDistortion = is.object({
  waves: listUpTo(MAX_WAVES, is.object({ ...SPREAD.shapes, point: isVector })),
  blur: EASING.shape,
})

/** What is bending a game's picture. It needs no GPU: a screen draws it. */
export class Distortion implements ScreenDistortion {
  readonly waves: ShockWave[] = []
  readonly hazes = new Roster<Haze>()
  /** The first draws the waves, the hazes and the called blur. Any others add only what their own props ask for. */
  readonly screens: object[] = []
  private readonly easing = { ...NO_BLUR }
  private warned = false
  /** Whether a wave has been sent since the last tick. An older one may just have outlived its level's screen. */
  private sent = false

  constructor(private readonly engine: Engine) {
    engine.loop.afterTick.add(() => {
      this.warnIfUnseen()
      this.sent = false
      this.expire()
    })
    engine.system(SavedState).add({
      key: 'distortion',
      shape: savedDistortion,
      save: () => ({
        waves: this.waves.map((wave) => ({ ...SPREAD.read(wave), point: wave.point.toArray() })),
        blur: EASING.read(this.easing),
      }),
      restore: (saved) => this.restore(saved),
    })
    try {
      this.restore(is.optional(savedDistortion)(engine.system(DormantParts).take('distortion'), 'systems.distortion'))
      this.expire()
    } catch (error) {
      engine.log.warn(`The save's waves and blur are left out: ${toError(error).message}`)
    }
  }

  get blurAmount(): number {
    return this.blurAt(this.engine.time)
  }

  readonly shockWave = (point: Point, options?: ShockWaveOptions): void => {
    const { engine, waves } = this
    const report = (fault: string): void => engine.log.once('error', `shockWave() got ${fault}`)
    if (!isPoint(point)) return report(`the point ${describe(point)}. Give three finite numbers.`)
    reportUnknown(WAVE, options ?? {}, report)
    const shape = readProps<Required<ShockWaveOptions>>(WAVE, options ?? {}, report)
    const wave = { ...shape, point: readPoint(point, new Vector3()), start: engine.time }
    if (waves.push(wave) > MAX_WAVES) waves.shift()
    this.sent = true
  }

  readonly blur = (to: number, options?: { duration?: number }): void => {
    const { engine, easing } = this
    const report = (fault: string): void => engine.log.once('error', `blur() got ${fault}`)
    easing.from = this.blurAmount
    easing.to = readProp('the amount', to ?? null, amount(easing.to), report)
    easing.duration = readProp('duration', options?.duration, amount(0), report)
    easing.start = engine.time
  }

  blurAt(time: number): number {
    const { from, to, start, duration } = this.easing
    return duration === 0 ? to : MathUtils.lerp(from, to, MathUtils.smoothstep(time - start, 0, duration))
  }

  attach(screen: object): void {
    if (!this.screens.includes(screen)) this.screens.push(screen)
  }

  detach(screen: object): void {
    if (this.screens.includes(screen)) this.screens.splice(this.screens.indexOf(screen), 1)
  }

  private restore(saved: Shaped<typeof savedDistortion> | undefined): void {
    const waves = saved?.waves.map((wave) => ({ ...SPREAD.read(wave), point: new Vector3().fromArray(wave.point) }))
    this.waves.splice(0, Infinity, ...(waves ?? []))
    EASING.write(this.easing, saved?.blur ?? NO_BLUR)
  }

  /** Not at the call, which may come from an effect that runs before the screen has mounted. */
  private warnIfUnseen(): void {
    if (this.warned || this.screens.length > 0) return
    const { sent, hazes, easing } = this
    const haze = hazes.items.at(0)
    // The screen of a level that is partly there may be in the other part.
    const hazy = haze && !isPartial(this.engine, haze.scope)
    const what = sent ? 'shockWave()' : hazy ? '<HeatHaze>' : easing.to > 0 && 'blur()'
    if (!what) return
    this.warned = true
    this.engine.log.warn(`${what} shows nothing without a <ScreenDistort>. Add <ScreenDistort /> inside <Game>.`)
  }

  private expire(): void {
    const { waves, engine } = this
    for (let i = waves.length - 1; i >= 0; i--) {
      const age = engine.time - waves[i].start
      if (age < 0 || age >= waves[i].duration) waves.splice(i, 1)
    }
  }
}
