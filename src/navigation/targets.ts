import type { Object3D } from 'three'
import { is, SavedState, type Shaped } from '../contracts/saved.js'
import { DEVELOPMENT } from '../formats/development.js'
import { isNear } from '../formats/near-names.js'
import type { Engine } from '../kernel/engine.js'
import { answersTo } from '../kernel/names.js'
import { findFrom, isPartial } from '../scene/find-from.js'

/** How often the scene is searched for a plain object of a name that no actor has, in seconds. */
const SEARCH_EVERY = 1
/** A name that has not turned up in this long, and is near another, is taken for a misspelling. In seconds. */
const PATIENCE = 5

/** Apart from the search, in every call of which its closure would allocate. */
function warnIfMisspelt({ names, log }: Engine, name: string): void {
  if ([...names.knownWords].some((known) => isNear(name, known)))
    log.warn(`Nothing to watch or chase has turned up. ${names.missing(name).message}`)
}

interface Entry {
  object: Object3D | undefined
  tick: number
  searched: number
  /** When it was first asked for, in game seconds. */
  asked: number
  /** Its spelling is no longer in doubt. */
  settled?: boolean
  reported?: boolean
}

const sought = is.object({ from: is.string, name: is.string, searched: is.number })

function isIn(scene: Object3D, object: Object3D): boolean {
  let at: Object3D | null = object
  while (at && at !== scene) at = at.parent
  return at !== null
}

/** Finds what is watched by name, once a tick for all who watch it. */
export class Targets {
  /** By the level that asks, and then by name. */
  private readonly scopes = new Map<string, Map<string, Entry>>()

  constructor(private readonly engine: Engine) {
    engine.names.scopeEnded.add((scope) => void this.scopes.delete(scope))
    engine.system(SavedState).add({
      key: 'sought',
      shape: is.list(sought),
      save: () => this.save(),
      restore: (saved = []) => {
        this.scopes.clear()
        for (const { from, name, searched } of saved) this.entryOf(name, from).searched = searched
      },
    })
  }

  find(name: string, from = ''): Object3D | undefined {
    const { tick, scene } = this.engine
    const entry = this.entryOf(name, from)
    if (entry.tick === tick) return entry.object
    entry.tick = tick
    const present = entry.object && isIn(scene, entry.object) ? entry.object : undefined
    if (!present || !answersTo(present, name, from)) {
      entry.object = this.search(name, from, entry, present?.name === name ? present : undefined)
    }
    if (entry.object) entry.settled = true
    return entry.object
  }

  private entryOf(name: string, from: string): Entry {
    let entries = this.scopes.get(from)
    if (!entries) this.scopes.set(from, (entries = new Map<string, Entry>()))
    let entry = entries.get(name)
    if (!entry)
      entries.set(name, (entry = { object: undefined, tick: -1, searched: -Infinity, asked: this.engine.time }))
    return entry
  }

  /** When each name that nothing has was last looked for, which decides the tick in which it is found. */
  private save(): Shaped<typeof sought>[] | undefined {
    const saved = [...this.scopes].flatMap(([from, entries]) =>
      [...entries]
        .filter(([, { object, searched }]) => !object && this.engine.time - searched < SEARCH_EVERY)
        .map(([name, { searched }]) => ({ from, name, searched })),
    )
    return saved.length > 0 ? saved : undefined
  }

  private search(name: string, from: string, entry: Entry, present?: Object3D): Object3D | undefined {
    const { engine } = this
    try {
      const actor = findFrom(engine, name, from) ?? present
      if (actor || isPartial(engine, from) || engine.time - entry.searched < SEARCH_EVERY) return actor
      entry.searched = engine.time
      const plain = engine.scene.getObjectByName(name)
      if (!plain && !entry.settled && engine.time - entry.asked >= PATIENCE) {
        if (DEVELOPMENT) warnIfMisspelt(engine, name)
        entry.settled = true
      }
      return plain
    } catch (error) {
      if (!entry.reported) engine.log.error(`"${name}" cannot be watched or chased`, error)
      entry.reported = true
      return undefined
    }
  }
}
