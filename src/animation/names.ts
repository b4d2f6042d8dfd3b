import type { Object3D } from 'three'
import { describe } from '../formats/describe.js'
import { quoteAll, suggest } from '../formats/near-names.js'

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

/** Why a name finds no one clip, as the end of a sentence that starts "… has". Undefined if it does. */
export function clipFault(wanted: string, names: readonly string[]): string | undefined {
  const matches = matchClip(wanted, names)
  if (matches.length > 1) return `several clips that ${describe(wanted)} could mean. Give one of ${quoteAll(matches)}.`
  return matches.length === 0 ? `no clip ${describe(wanted)}. ${suggest(wanted, names.map(afterBar))}` : undefined
}

/** Loaders drop punctuation from names, and exporters put the rig's own name in front. */
const looseName = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^.*[|:]|^mixamorig\d*/, '')
    .replace(/[\s._/[\]-]/g, '')

/** Finds nodes by the names that clips and users give them. */
export class NodeNames<Node extends { readonly name: string } = Object3D> {
  private readonly exact = new Map<string, Node>()
  private loose: Map<string, Node> | undefined

  /** The first of a name keeps it, unless a later one is a bone. */
  add(name: string, node: Node): void {
    const known = this.exact.get(name)
    if (!known || ('isBone' in node && !('isBone' in known))) this.exact.set(name, node)
  }

  find(name: string): Node | undefined {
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
