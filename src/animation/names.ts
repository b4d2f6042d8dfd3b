import type { Object3D } from 'three'

const afterBar = (name: string): string => name.slice(name.lastIndexOf('|') + 1)

/** Ever looser ways to compare the names of clips. Blender writes "Armature|Walk". */
const CLIP_FORMS = [
  (name: string) => name,
  afterBar,
  (name: string) => name.toLowerCase(),
  (name: string) => afterBar(name).toLowerCase(),
]

/** The names that a wanted one could mean. More than one is a tie. */
export function matchClip(wanted: string, names: readonly string[]): string[] {
  for (const [i, form] of CLIP_FORMS.entries()) {
    const matches = names.filter((name) => form(name) === (i < 2 ? wanted : wanted.toLowerCase()))
    if (matches.length > 0) return matches
  }
  return []
}

/** Loaders drop punctuation from names, and exporters put the rig's own name in front. */
const looseName = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^.*[|:]|^mixamorig\d*/, '')
    .replace(/[\s._/[\]-]/g, '')

/** Finds nodes by the names that clips and users give them. */
export class NodeNames {
  private readonly exact = new Map<string, Object3D>()
  private loose: Map<string, Object3D> | undefined

  /** The first of a name keeps it, unless a later one is a bone. */
  add(name: string, node: Object3D): void {
    const known = this.exact.get(name)
    if (!known || ('isBone' in node && !('isBone' in known))) this.exact.set(name, node)
  }

  find(name: string): Object3D | undefined {
    const found = this.exact.get(name)
    if (found) return found
    this.loose ??= new Map([...this.exact].toReversed().map(([key, node]) => [looseName(key), node]))
    return looseName(name) ? this.loose.get(looseName(name)) : undefined
  }

  /** For suggestions, bones first. */
  list(): string[] {
    const nodes = [...new Set(this.exact.values())].filter(({ name }) => name)
    return nodes.toSorted((a, b) => Number('isBone' in b) - Number('isBone' in a)).map(({ name }) => name)
  }
}
