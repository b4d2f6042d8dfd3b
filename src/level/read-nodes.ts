import type { Place } from './tree.js'

/** 48 bits, in base 36. */
function hash(text: string): string {
  let [a, b] = [0x811c9dc5, 0x2545f491]
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i)
    a = Math.imul(a ^ code, 0x01000193)
    b = Math.imul(b ^ code, 0x5bd1e995) ^ (b >>> 15)
  }
  return ((a >>> 0) * 0x10000 + (b >>> 16)).toString(36)
}

/** Gives ids that do not depend on position in the file: from a node's name, or else from its parent and its props. */
export function createIds(): (type: string, props: Record<string, unknown>, parent: string) => string {
  const uses = new Map<string, number>()
  return (type, props, parent) => {
    const { name } = props
    const id = typeof name === 'string' && name ? `${type}:${name}` : `${type}#${hash(parent + JSON.stringify(props))}`
    const use = (uses.get(id) ?? 0) + 1
    uses.set(id, use)
    // No element's name starts with a digit, so this cannot meet another id.
    return use > 1 ? `${use}~${id}` : id
  }
}

/** Turns offsets into places, in linear time while they come in order. Lines must end in LF. */
export function createPlaces(file: string, text: string): (at: number) => Place {
  let [line, start, end] = [1, 0, text.indexOf('\n')]
  return (at) => {
    if (at < start) [line, start, end] = [1, 0, text.indexOf('\n')]
    for (; end >= 0 && end < at; line++) end = text.indexOf('\n', (start = end + 1))
    return { file, line, column: at - start + 1 }
  }
}
