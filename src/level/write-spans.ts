import type { XmlElement } from '../formats/xml/parse-xml.js'
import { scanTag } from '../formats/xml/tag.js'

/** Offsets of an element with the comments before it, and the one that ends its line. */
export interface Span {
  /** From here to `start` are the elements that were left out in reading. They never move with this one. */
  readonly gap: number
  readonly start: number
  readonly end: number
}

const LINE_REST = /(?:[ \t]*<!--(?:(?!--)[^\n])*-->)*[ \t]*(?=\n)/y

/** The span of each of `elements`, which are those under `root` that were read. */
export function spansOf(text: string, root: XmlElement, elements: ReadonlySet<XmlElement>): Map<XmlElement, Span> {
  const spans = new Map<XmlElement, Span>()
  const rest = new RegExp(LINE_REST)
  const lineEnd = (at: number): number => ((rest.lastIndex = at), rest.test(text) ? rest.lastIndex : at)
  for (const parent of [root, ...elements]) {
    if (parent.children.length === 0) continue
    let gap = lineEnd(scanTag(text, parent).end)
    let start = gap
    for (const child of parent.children) {
      const end = lineEnd(child.end)
      if (elements.has(child)) {
        spans.set(child, { gap, start, end })
        gap = end
      }
      start = end
    }
  }
  return spans
}

/** The most of `siblings` that are still in the order of the file. The others are those that were moved. */
export function unmoved(siblings: readonly XmlElement[]): Set<XmlElement> {
  /** By length, the last element of the run that ends soonest. */
  const ends: XmlElement[] = []
  const before = new Map<XmlElement, XmlElement | undefined>()
  for (const element of siblings) {
    let [low, high] = [0, ends.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (ends[middle].start < element.start) low = middle + 1
      else high = middle
    }
    before.set(element, ends[low - 1])
    ends[low] = element
  }
  const run = new Set<XmlElement>()
  for (let element = ends.at(-1); element; element = before.get(element)) run.add(element)
  return run
}
