import type { ComponentDescriptions } from '../contracts/descriptions.js'
import { decodeXml, type XmlText } from '../formats/xml/encoding.js'
import type { XmlElement } from '../formats/xml/parse-xml.js'
import { createSlicer } from '../formats/xml/write-text.js'
import type { LevelNode, LevelTree } from './tree.js'
import { spansOf, type Span } from './write-spans.js'
import { readRoot } from './xml/read-root.js'
import { readTree } from './xml/read-tree.js'

/** A node as it was read. */
export interface Written {
  readonly node: LevelNode
  readonly element: XmlElement
}

/** The file that a tree is written over. Offsets are into `text`, which has LF line endings. */
export interface Source {
  readonly decoded: XmlText
  readonly text: string
  readonly root: XmlElement
  readonly tree: LevelTree
  readonly written: ReadonlyMap<string, Written>
  readonly spans: ReadonlyMap<XmlElement, Span>
  readonly lineEnd: string
  /** With the file's own line endings. */
  slice(start: number, end?: number): string
}

export function readSource(bytes: Uint8Array, components?: ComponentDescriptions): Source {
  const file = 'original'
  const written = new Map<string, Written>()
  const { value, problems } = readRoot(bytes, file, 'level', (root, found) => {
    const tree = readTree(root, found, { file, components }, (node, element) => written.set(node.id, { node, element }))
    return { root, tree, text: found.text }
  })
  if (!value) throw new Error(`A level can be written only over XML that reads: ${problems.at(-1)?.message}`)
  const decoded = decodeXml(bytes)
  return {
    ...value,
    decoded,
    written,
    spans: spansOf(value.text, value.root, new Set(Array.from(written.values(), ({ element }) => element))),
    lineEnd: /\r\n?|\n/.exec(decoded.text)?.[0] ?? '\n',
    slice: createSlicer(decoded.text),
  }
}
