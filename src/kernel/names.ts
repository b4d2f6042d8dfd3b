import type { Object3D } from 'three'
import { quoteAll, suggest } from '../formats/near-names.js'

/** A name as it is known outside its level: `far-hall/crate`. */
export const scoped = (scope: string, name: string): string => (scope && name ? `${scope}/${name}` : name)

const scopeOf = (object: Object3D & { scope?: string }): string => object.scope ?? ''

/** Objects by a word that several may share: a name or a tag. */
export class NameIndex {
  private readonly objects = new Map<string, Set<Object3D>>()

  add(word: string, object: Object3D): void {
    if (word) this.objects.set(word, (this.objects.get(word) ?? new Set<Object3D>()).add(object))
  }

  remove(word: string, object: Object3D): void {
    const set = this.objects.get(word)
    if (set?.delete(object) && set.size === 0) this.objects.delete(word)
  }

  all(word: string): Object3D[] {
    return [...(this.objects.get(word) ?? [])]
  }

  /** The one object of that name, if there is any. Of several, it is the one in the level `from`, or else outside all levels. */
  one(name: string, from = ''): Object3D | undefined {
    const set = this.objects.get(name)
    if (!set || set.size === 1) return set?.values().next().value
    const within = (scope: string): Object3D[] => [...set].filter((object) => scopeOf(object) === scope)
    const matches = [within(from), within('')].find((some) => some.length > 0) ?? [...set]
    if (matches.length === 1) return matches[0]
    const shown = matches.slice(0, 5)
    if (new Set(matches.map(scopeOf)).size > 1) {
      const names = quoteAll(shown.map((object) => scoped(scopeOf(object), object.name)))
      throw new Error(`${matches.length} actors are named "${name}": ${names}. Give the level's name too.`)
    }
    const places = shown.map(({ position }) => `[${position.toArray().join(', ')}]`)
    throw new Error(`${matches.length} actors are named "${name}", at ${places.join(', ')}. Rename them, or use tags.`)
  }

  missing(name: string): Error {
    return new Error(`There is no actor named "${name}". ${suggest(name, this.objects.keys())}`)
  }
}
