import { Vector3 } from 'three'
import type { Asset, AssetType, LoadContext } from '../../assets/asset.js'
import { Assets } from '../../assets/assets.js'
import { inStages } from '../../assets/in-stages.js'
import { atOnce } from '../../assets/pace.js'
import { BAKE_WATCHER } from '../../contracts/bake-watcher.js'
import { finish } from '../../formats/steps.js'
import type { Engine } from '../../kernel/engine.js'
import { readPoint, type Point } from '../../math/point.js'
import { SceneNode } from '../../scene/node.js'
import { readSrc } from '../../scene/read-src.js'
import { changesSince, readBake, type LightmapBake } from './bake.js'
import { BakedMaterials } from './baked-material.js'
import { Display } from './display.js'
import { FirstGlows } from './first-glows.js'
import { KeptBakes } from './kept-bakes.js'
import { mergeAll, type Merged } from './merge.js'
import { probe, type BakedLight } from './probe.js'
import { readSettings, type BakeSettings, type LightmapSettings } from './settings.js'
import { hasLoaded, survey, type Survey } from './survey.js'

export interface LightmapOptions extends LightmapSettings {
  /** The URL of a saved bake, which is loaded in place of baking. */
  src?: string | null
  /** Whether baked actors also cast live shadows, which shade moving actors but harden soft edges. Default true. */
  liveShadows?: boolean
  /** Hears how far a bake has come, from 0 to 1. */
  onProgress?: (progress: number) => void
  /** Gets each new bake once it is on show. A loaded one is not announced. */
  onBaked?: (bake: LightmapBake) => void
}

/** How often it looks whether its actors' files have arrived, in milliseconds. */
const POLL = 10
/** Progress is announced in steps of this size, since each may render a HUD. */
const PROGRESS_STEP = 0.01

const SAVED_BAKE: AssetType<LightmapBake> = {
  noun: 'lightmap',
  key: 'lightmap',
  load: async (context) => ({ value: readBake(new Uint8Array(await context.read(context.url))), free() {} }),
}

/** What a `<Lightmap>`'s ref holds. */
export class LightmapObject extends SceneNode {
  override readonly component: string = 'Lightmap'
  private options: LightmapOptions & { src?: string } = {}
  private settings: BakeSettings | undefined
  private key = ''
  private runs = 0
  private display: Display | null = null
  private readonly kept = new KeptBakes()
  /** The bake or the load that is under way. */
  private work: AbortController | null = null
  private whenShown: (() => void) | null = null

  /** Whether its actors are lit live, are waiting for a bake or a file, or show one. */
  get state(): 'live' | 'working' | 'baked' {
    return this.work ? 'working' : this.display ? 'baked' : 'live'
  }

  /** Bakes what is inside it now, even if it has a `src`. `engine.loaded()` waits for that. */
  bake(): void {
    this.begin(undefined)
  }

  /** Stops the bake that is under way. What was on show stays. */
  cancel(): void {
    this.work?.abort()
    this.work = this.whenShown = null
  }

  /** The baked light on the surface nearest to a point in the world, or null without a bake. It looks at every triangle. */
  sample(point: Point): BakedLight | null {
    return this.display && probe(this.display.survey.receivers, this.display.bake, readPoint(point, new Vector3()))
  }

  /** @internal */
  configure(options: LightmapOptions, engine: Engine): void {
    const report = (fault: string): void => engine.log.once('error', `${this.label} has ${fault}`)
    const src = readSrc(options.src, report)
    this.options = { ...options, src }
    this.settings = readSettings(options, report)
    this.display?.setLiveShadows(options.liveShadows ?? true)
    const key = src ?? JSON.stringify({ ...this.settings, workers: 0 })
    if (key === this.key) return
    this.key = key
    this.kept.clear()
    this.begin(src)
  }

  /** @internal For an editor. Shows its bake if that is of what is there now, and a saved one only then, as a new game would. */
  compare(): void {
    const found = this.surveyNow()
    if (!found) return
    const fit = this.kept.exactFit(found)
    if (fit) this.showAgain(fit.survey, fit.bake)
    if (this.options.src === undefined) return
    if (!fit) this.drop()
    this.stage!.engine.systems.find(BAKE_WATCHER)?.(this, !fit)
  }

  /** @internal After a load. Shows a bake that it has had, if all that was in that is there again. */
  refit(): void {
    const found = this.surveyNow()
    const fit = found && this.kept.bestFit(found)
    if (fit) this.showAgain(fit.survey, fit.bake)
  }

  /** @internal */
  override mount(engine: Engine): void {
    super.mount(engine)
    engine.system(BakedMaterials)
    this.begin(this.options.src)
  }

  /** @internal */
  override unmount(): void {
    this.cancel()
    this.drop()
    this.kept.clear()
    super.unmount()
  }

  protected override changed(): void {
    if (this.display) this.display.group.visible = this.shown
    if (!this.shown || !this.whenShown) return
    this.stage!.engine.loop.defer(this.whenShown)
    this.whenShown = null
  }

  private begin(src: string | undefined): void {
    if (!this.stage) return
    const { engine } = this.stage
    this.cancel()
    const work = (this.work = new AbortController())
    const { signal } = work
    const file = src === undefined ? undefined : engine.system(Assets).acquire(SAVED_BAKE, src)
    const releases = [() => file?.release()]
    signal.addEventListener('abort', () => releases.forEach((release) => release()))
    const start = (): void => {
      if (signal.aborted) return
      const first = file && new FirstGlows(this)
      const stopNoting = first?.watch(engine)
      // As an asset, it is waited for and shows in `useLoading`.
      const load = async (context: LoadContext): Promise<{ value: null; free(): void }> => {
        await this.run(engine, signal, context, start, file?.value, first)
        return { value: null, free() {} }
      }
      const lease = engine
        .system(Assets)
        .acquire({ noun: 'lightmap', key: `${this.uuid} ${++this.runs}`, load }, src ?? this.label)
      releases.push(() => lease.release())
      if (stopNoting) {
        releases.push(stopNoting)
        lease.value.onSettled(stopNoting)
      }
      lease.value.onSettled(() => this.work === work && !this.whenShown && this.cancel())
    }
    // The game starts under live light, without waiting for a bake.
    if (engine.ready) start()
    else releases.push(engine.whenReady.add(start))
  }

  private async run(
    engine: Engine,
    signal: AbortSignal,
    context: LoadContext,
    retry: () => void,
    file?: Asset<LightmapBake>,
    first?: FirstGlows,
  ): Promise<void> {
    // The commit that asked for this must end first.
    await Promise.resolve()
    while (!signal.aborted && (file?.settled === false || !hasLoaded(this))) {
      await new Promise((resolve) => setTimeout(resolve, POLL))
    }
    if (signal.aborted) return
    if (!this.shown) return void (this.whenShown = retry)
    const found = await inStages(survey(this, engine, first), context.pace)
    if (signal.aborted) return
    const show = async (bake: LightmapBake): Promise<void> => {
      const merged = await inStages(mergeAll(found.receivers, bake), context.pace)
      await (context.pace ?? atOnce)(() => signal.aborted || this.show(engine, found, bake, merged), true)
    }
    if (file?.value) this.kept.add(file.value)
    if (file?.error) engine.systems.find(BAKE_WATCHER)?.(this, false)
    if (file) return file.value && this.matches(engine, found, file.value, file.url) ? show(file.value) : this.drop()
    if (found.receivers.length === 0) {
      this.drop()
      return engine.log.warn(`${this.label} has nothing to bake. Give the actors inside it the static prop.`)
    }
    let told = -1
    const progress = (share: number): void => {
      if (signal.aborted || (share < 1 && share < told + PROGRESS_STEP)) return
      context.progress((told = share))
      this.call(engine, 'onProgress', () => this.options.onProgress?.(share))
    }
    const warn = (message: string): void => engine.log.once('warn', `${this.label}: ${message}`)
    progress(0)
    try {
      const { bakeSurvey } = await import('./baker.js')
      const bake = await bakeSurvey(found, this.settings!, { signal, progress, warn })
      if (!signal.aborted) await show(bake)
      if (signal.aborted) return
      progress(1)
      this.call(engine, 'onBaked', () => this.options.onBaked?.(bake))
    } catch (error) {
      if (!signal.aborted) engine.log.error(`${this.label} could not be baked`, error)
    }
  }

  /** Whether a saved bake is of what is there now. One that is not is reported. */
  private matches(engine: Engine, found: Survey, bake: LightmapBake, url: string): boolean {
    const what = changesSince(bake, found)
    if (engine.systems.find(BAKE_WATCHER)?.(this, !!what) || !what) return !what
    engine.log.error(
      `The lightmap "${url}" no longer matches ${this.label}, whose ${what} have changed, so they are lit live. ` +
        (this.scope
          ? 'Run "footlight bake" on its level.'
          : 'Remove src to bake it again, and save the bake that onBaked gives.') +
        (what === 'lights' ? ' If the game dims a light, mount it as it was baked, and dim it in a tick.' : ''),
    )
    return false
  }

  private show(engine: Engine, found: Survey, bake: LightmapBake, merged: Merged[]): void {
    this.drop()
    const onStale = (what: string): void =>
      queueMicrotask(() => {
        if (this.display !== display) return
        this.drop()
        // A bake that has begun since will put it right.
        if (this.work && this.runs !== run) return
        if (engine.editing) return
        engine.log.warn(
          `The bake of ${this.label} no longer matches its scene, which is lit live: ${what}. ` +
            'Call bake() on its ref, or move what changes out of the <Lightmap>.',
        )
      })
    const run = this.runs
    this.kept.add(bake, found)
    const display: Display = (this.display = new Display(engine, this, found, bake, merged, onStale))
    display.setLiveShadows(this.options.liveShadows ?? true)
    this.touch()
  }

  /** Undefined where no bake could be shown on it. */
  private surveyNow(): Survey | undefined {
    if (!this.stage || this.kept.isEmpty || this.work || !this.shown) return undefined
    return finish(survey(this, this.stage.engine))
  }

  private showAgain(found: Survey, bake: LightmapBake): void {
    if (this.display?.shows(bake, found)) return
    this.show(this.stage!.engine, found, bake, finish(mergeAll(found.receivers, bake)))
  }

  private drop(): void {
    this.display?.free()
    this.display = null
  }

  private call(engine: Engine, name: string, callback: () => void): void {
    try {
      callback()
    } catch (error) {
      engine.log.error(`${name} of ${this.label} threw`, error)
    }
  }
}
