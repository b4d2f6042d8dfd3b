import type { Object3D } from 'three'
import { suggest } from '../formats/near-names.js'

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

  /** The one object of that name, if there is any. */
  one(name: string): Object3D | undefined {
    const set = this.objects.get(name)
    if (set && set.size > 1) {
      const places = [...set].slice(0, 5).map(({ position }) => `[${position.toArray().join(', ')}]`)
      throw new Error(`${set.size} actors are named "${name}", at ${places.join(', ')}. Rename them, or use tags.`)
    }
    return set?.values().next().value
  }

  missing(name: string): Error {
    return new Error(`There is no actor named "${name}". ${suggest(name, this.objects.keys())}`)
  }
}
