import type { AnimationClip } from 'three'
import type { Asset } from '../assets/asset.js'
import { Assets } from '../assets/assets.js'
import { MODEL } from '../assets/model-asset.js'
import type { Model } from '../assets/model.js'
import type { AnimationProps, ClipSource } from '../contracts/animation.js'
import { describe } from '../formats/describe.js'
import type { Engine } from '../kernel/engine.js'
import { clipFault, matchClip } from './names.js'

type Entry = readonly [alias: string | undefined, source: ClipSource]

const isClip = (value: unknown): value is AnimationClip => Array.isArray((value as AnimationClip | null)?.tracks)

function readEntries(clips: AnimationProps['clips']): Entry[] {
  if (!clips) return []
  if (typeof clips !== 'object' || isClip(clips)) return [[undefined, clips]]
  return Array.isArray(clips) ? clips.map((source: ClipSource) => [undefined, source]) : Object.entries(clips)
}

/** Of a file's clips, the one that an alias stands for. Mixamo's files have an empty take beside the real one. */
function chooseClip(alias: string, clips: readonly AnimationClip[]): AnimationClip | undefined {
  const [match] = matchClip(
    alias,
    clips.map(({ name }) => name),
  )
  return clips.find(({ name }) => name === match) ?? clips.find(({ tracks }) => tracks.length > 0)
}

/** The clips that one actor can play, by name, and its claims on the files of its `clips` prop. */
export class ClipShelf {
  private entries: Entry[] = []
  private files = new Map<string, Asset<Model>>()
  private claims: (() => void)[] = []
  private readonly byName = new Map<string, AnimationClip>()

  constructor(
    private readonly engine: Engine,
    private readonly report: (fault: string) => void,
    private readonly onChange: () => void,
  ) {}

  get loading(): boolean {
    return [...this.files.values()].some((file) => !file.settled)
  }

  get clips(): AnimationClip[] {
    return [...this.byName.values()]
  }

  request(clips: AnimationProps['clips']): void {
    const entries = readEntries(clips).filter(([, source]) => {
      const valid = typeof source === 'string' || isClip(source)
      if (!valid) this.report(`${describe(source)} in clips. Give a URL or an AnimationClip.`)
      return valid
    })
    const same = ([alias, source]: Entry, i: number): boolean =>
      alias === this.entries[i][0] && source === this.entries[i][1]
    if (entries.length === this.entries.length && entries.every(same)) return
    const old = this.claims
    this.entries = entries
    this.claims = []
    this.files = new Map()
    for (const [, url] of entries) {
      if (typeof url !== 'string') continue
      const lease = this.engine.system(Assets).acquire(MODEL, url)
      this.files.set(url, lease.value)
      this.claims.push(lease.value.onSettled(this.onChange.bind(null)), () => lease.release())
    }
    for (const release of old) release()
    this.onChange()
  }

  /** Lists the clips again. Those of the prop come before the model's own. */
  stock(own: readonly AnimationClip[]): void {
    const { byName } = this
    const add = (clip: AnimationClip, name = clip.name): void => void (byName.has(name) || byName.set(name, clip))
    byName.clear()
    for (const [alias, source] of this.entries) {
      const clips = typeof source === 'string' ? this.files.get(source)!.value?.clips : [source]
      if (clips?.length === 0)
        this.report(`${describe(source)} in clips, which has none. Export it with its animation.`)
      if (alias === undefined) for (const clip of clips ?? []) add(clip)
      const chosen = alias !== undefined && clips && chooseClip(alias, clips)
      if (chosen) add(chosen, alias)
    }
    for (const clip of own) add(clip)
  }

  /** With `complain`, a name that finds nothing is reported. */
  find(name: string, complain: boolean): AnimationClip | null {
    const exact = this.byName.get(name)
    if (exact) return exact
    const names = [...this.byName.keys()]
    const matches = matchClip(name, names)
    if (matches.length === 1) return this.byName.get(matches[0])!
    if (complain) this.report(clipFault(name, names)!)
    return null
  }

  free(): void {
    for (const release of this.claims.splice(0)) release()
  }
}
