import type { Object3D } from 'three'
import { DEVELOPMENT } from '../formats/development.js'
import { hint } from '../formats/hint.js'
import { quoteAll } from '../formats/near-names.js'
import { Register } from '../memory/register.js'
import { Signal } from './signal.js'

/** A name as it is known outside its level: `far-hall/crate`. */
export const scoped = (scope: string, name: string): string => (scope && name ? `${scope}/${name}` : name)

const scopeOf = (object: Object3D & { scope?: string }): string => object.scope ?? ''

/** Whether what a name once found need not be looked for again. From a level, one outside it may yet be bettered. */
export function answersTo(object: Object3D, name: string, from: string): boolean {
  const scope = scopeOf(object)
  if (object.name === name) return !from || scope === from
  const whole = scope !== '' && name.length === scope.length + 1 + object.name.length
  return whole && name.startsWith(scope) && name.endsWith(object.name)
}

/** The end of a sentence that says which the namesakes are, and what to do. */
function tellApart(namesakes: readonly Object3D[]): string {
  const shown = namesakes.slice(0, 5)
  if (new Set(namesakes.map(scopeOf)).size > 1)
    return `: ${quoteAll(shown.map((object) => scoped(scopeOf(object), object.name)))}. Give the level's name too.`
  return `, at ${shown.map(({ position }) => `[${position.toArray().join(', ')}]`).join(', ')}. Rename them, or use tags.`
}

const NONE: readonly Object3D[] = []

/** Objects by a word that several may share: a name or a tag. */
export class NameIndex {
  /** A level has gone, so what was looked up from it can be let go. */
  readonly scopeEnded = new Signal<string>()
  private readonly objects = new Map<string, Register<Object3D>>()
  /** What `all` has given. A change drops the list and leaves it as it is, for whoever is walking it. */
  private readonly lists = new Map<string, readonly Object3D[]>()

  add(word: string, object: Object3D): void {
    this.lists.delete(word)
    if (word) this.objects.set(word, (this.objects.get(word) ?? new Register<Object3D>()).add(object))
  }

  remove(word: string, object: Object3D): void {
    this.lists.delete(word)
    const set = this.objects.get(word)
    if (set?.delete(object) && set.size === 0) this.objects.delete(word)
  }

  /** The oldest, however many there are. */
  first(word: string): Object3D | undefined {
    return this.all(word).at(0)
  }

  all(word: string): readonly Object3D[] {
    const set = this.objects.get(word)
    if (set && !this.lists.has(word)) this.lists.set(word, [...set])
    return this.lists.get(word) ?? NONE
  }

  /** The one object of that name, if there is any. Of several, it is the one in the level `from`, or else outside all levels. */
  one(name: string, from = ''): Object3D | undefined {
    const all = this.all(name)
    if (all.length <= 1) return all.at(0)
    // A joint asks in every tick, so the usual case makes no lists and no closures.
    let own: Object3D | undefined
    let count = 0
    for (let i = 0; i < all.length; i++) {
      if (scopeOf(all[i]) !== from) continue
      own = all[i]
      count++
    }
    return count === 1 ? own : this.choose(all, name, from)
  }

  get knownWords(): Iterable<string> {
    return this.objects.keys()
  }

  missing(name: string): Error {
    return new Error(`There is no actor named "${name}". ${hint(name, this.knownWords)}`)
  }

  private choose(all: readonly Object3D[], name: string, from: string): Object3D {
    const within = (scope: string): Object3D[] => all.filter((object) => scopeOf(object) === scope)
    const matches = [within(from), within('')].find((some) => some.length > 0) ?? all
    if (matches.length === 1) return matches[0]
    throw new Error(`${matches.length} actors are named "${name}"${DEVELOPMENT ? tellApart(matches) : '.'}`)
  }
}
