import { toError } from '../formats/describe.js'
import type { Engine } from '../kernel/engine.js'
import { Signal } from '../kernel/signal.js'
import { Holding } from '../memory/holding.js'
import { Shared, type Lease, type Owned } from '../memory/shared.js'
import { Asset, type AssetType, type LoadContext } from './asset.js'
import { fetchFile } from './fetch-file.js'
import type { LevelWaits } from './level-waits.js'
import { LoadTimer } from './load-timer.js'
import type { Pace } from './pace.js'

/** How far the files that are loading have come. A new round begins when a load starts and none is running. */
export interface LoadProgress {
  readonly active: boolean
  /** Files of this round that have arrived or failed. */
  readonly loaded: number
  readonly total: number
  /** From 0 to 1, counting the bytes of files on their way. */
  readonly progress: number
}

/** A file that could not be loaded. `user` is the path of a level that asked for it, where that is known. */
interface Failure {
  readonly asset: Asset<unknown>
  readonly noun: string
  readonly user: string
}

/** The share of a file's progress that is its download; the rest is decoding. */
const DOWNLOAD_SHARE = 0.9
const LONGEST_URL_SHOWN = 200

/** Loads each file once, shares it, and frees it after its last user. */
export class Assets {
  progress: LoadProgress = { active: false, loaded: 0, total: 0, progress: 1 }
  readonly progressed = new Signal()
  /** @internal A file has failed, or one that had has been asked for. It may be heard of many times, and inside a commit. */
  readonly failed = new Signal<Failure>()
  /** Set by a game that streams, so that no file's decoding holds up play. */
  pace: Pace | undefined
  /** @internal Set by an editor whose files are not served. */
  inMemory: ((url: string) => Uint8Array | undefined) | undefined
  /** @internal Set by a game. It fetches the code that draws and animates models, which none may arrive before. */
  fetchModelCode: LoadContext['fetchModelCode']
  /** @internal Set by a game that has levels. */
  waits: LevelWaits | undefined
  private readonly cache: Shared<string, Asset<unknown>>
  private readonly round = new Set<Asset<unknown>>()

  constructor(private readonly engine: Engine) {
    this.cache = new Shared((work) => engine.loop.defer(work))
  }

  /** `scope` is the path of the level that asks, whose heap lists the file while no one else uses it. */
  acquire<T>(type: AssetType<T>, url: string, scope = ''): Lease<Asset<T>> {
    const lease = this.cache.acquire(`${type.key} ${url}`, () => this.begin(type, url), scope) as Lease<Asset<T>>
    const asset = lease.value
    if (asset.error) this.failed.emit({ asset, noun: type.noun, user: scope })
    return scope && !asset.settled && this.waits ? this.waits.add(lease, type.noun, scope) : lease
  }

  /** @internal Has the next to ask for a file that failed fetch it again. Those that have it keep their error. */
  forget(asset: Asset<unknown>): void {
    this.cache.evict(asset)
  }

  dispose(): void {
    this.cache.clear()
  }

  private begin<T>(type: AssetType<T>, url: string): Owned<Asset<T>> {
    const { engine } = this
    const asset = new Asset<T>(url)
    const holding = new Holding(engine.heaps, 'assets')
    const abort = new AbortController()
    const shownUrl = url.length > LONGEST_URL_SHOWN ? `${url.slice(0, LONGEST_URL_SHOWN)}…` : url
    const expected = engine.arrivals.expect(`${type.noun} ${shownUrl}`)
    const { tick } = engine
    const timer = new LoadTimer()
    let owned: Owned<T> | undefined
    let error: Error | undefined
    const read = (file: string): Promise<ArrayBuffer> => {
      const held = this.inMemory?.(file)
      if (held) return Promise.resolve(held.slice().buffer)
      const onProgress = (loaded: number, total: number): void => {
        if (file !== url || !(total > 0)) return
        asset.fraction = Math.min(loaded / total, 1) * DOWNLOAD_SHARE
        this.publish()
      }
      return timer.read(() => (engine.host.read ?? fetchFile)(file, onProgress, abort.signal))
    }
    const warn = (message: string): void => {
      if (!abort.signal.aborted) engine.log.warn(`${shownUrl}: ${message}`)
    }
    const progress = (fraction: number): void => {
      asset.fraction = fraction
      this.publish()
    }
    const fail = (thrown: unknown): void => {
      error = toError(thrown)
      if (!abort.signal.aborted) engine.log.error(`Could not load the ${type.noun} "${shownUrl}"`, error)
    }
    const run = async (): Promise<void> => {
      try {
        owned = await type.load({
          url,
          heap: holding,
          renderer: engine.renderer,
          read,
          warn,
          pace: this.pace,
          fetchModelCode: this.fetchModelCode,
          progress,
        })
      } catch (thrown) {
        fail(thrown)
      }
      if (abort.signal.aborted) return owned?.free()
      engine.timings.addLoad({ url: shownUrl, kind: type.noun, ...timer.stop(), failed: !!error, tick })
      // Whatever waited for it changes in one commit, between two ticks.
      expected.arrive((failedThen) => {
        if (failedThen && !error) fail(new Error('it failed in the recording'))
        asset.value = error ? undefined : owned?.value
        asset.error = error
        if (error) this.failed.emit({ asset, noun: type.noun, user: '' })
        asset.settle()
        this.publish()
      }, !!error)
    }
    this.round.add(asset)
    this.publish()
    void run()
    return {
      value: asset,
      holding,
      free: () => {
        // With no reason the browser makes an error, whose stack keeps the level that let go.
        abort.abort(url)
        owned?.free()
        if (!asset.settled && this.round.delete(asset)) this.publish()
        expected.cancel()
      },
    }
  }

  private publish(): void {
    const assets = [...this.round]
    const total = assets.length
    const loaded = assets.filter((asset) => asset.settled).length
    const progress = total === 0 ? 1 : assets.reduce((sum, asset) => sum + asset.fraction, 0) / total
    this.progress = { active: loaded < total, loaded, total, progress }
    if (loaded === total) this.round.clear()
    this.engine.loop.defer(() => this.progressed.emit())
  }
}
