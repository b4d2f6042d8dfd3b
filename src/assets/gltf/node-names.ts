import { PropertyBinding } from 'three'
import type { Gltf } from '../../formats/gltf/json.js'

/** Gives a name that a track can hold, and that it has not given before. */
export type Namer = (original: string) => string

const clean = (name = ''): string => PropertyBinding.sanitizeNodeName(name)

/** A name that is taken gets a number, but never one that a node of the file has. */
export function createNamer({ nodes = [] }: Gltf): Namer {
  let written: Set<string> | undefined
  const isWritten = (name: string): boolean => (written ??= new Set(nodes.map((node) => clean(node.name)))).has(name)
  const uses = new Map<string, number>()
  return (original) => {
    const stem = clean(original) || 'node'
    let name = stem
    while (uses.has(name) || (name !== stem && isWritten(name))) {
      uses.set(stem, uses.get(stem)! + 1)
      name = `${stem}_${uses.get(stem)}`
    }
    uses.set(name, 0)
    return name
  }
}
