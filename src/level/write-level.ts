import type { ComponentDescriptions } from '../contracts/descriptions.js'
import { toError } from '../formats/describe.js'
import { bytesOf, type FileContent } from '../formats/scene-settings/read-scene-settings.js'
import { DEEPEST, type XmlElement } from '../formats/xml/parse-xml.js'
import { scanTag } from '../formats/xml/tag.js'
import { encodeXml } from '../formats/xml/write-text.js'
import { descriptionOf } from './descriptions/built-in.js'
import type { LevelNode, LevelTree } from './tree.js'
import { readSource, type Source } from './write-source.js'
import { unmoved } from './write-spans.js'
import { changesOf, newAttributes, patchTag } from './write-tag.js'
import { VERSION } from './xml/read-root.js'

export interface WriteLevelOptions {
  /** The XML that the tree was read from. All of it that the tree has not changed is kept. */
  original?: FileContent
  /** The game's own components. */
  components?: ComponentDescriptions
}

type Changes = ReadonlyMap<string, string | undefined>

const EMPTY = `<?xml version="1.0" encoding="UTF-8"?>\n<level version="${VERSION}">\n</level>\n`

class Writer {
  /** The element that each node of the new tree takes over, and the reverse. */
  private readonly elementOf = new Map<LevelNode, XmlElement>()
  private readonly nodeOf = new Map<XmlElement, LevelNode>()
  private readonly step: string

  constructor(
    private readonly source: Source,
    private readonly components: ComponentDescriptions | undefined,
  ) {
    const { root } = source
    this.step =
      (root.children.length > 0 && this.indentOf(root.children[0])?.slice(this.indentOf(root)?.length)) || '  '
  }

  write({ name, nodes }: LevelTree): string {
    const { source } = this
    const { root } = source
    this.match(nodes, 2)
    const changes = new Map(name === source.tree.name ? [] : [['name', name]])
    return (
      source.slice(0, root.start) + this.patch(root, changes, nodes, this.indentOf(root) ?? '') + source.slice(root.end)
    )
  }

  private match(nodes: readonly LevelNode[], depth: number): void {
    for (const node of nodes) {
      if (depth > DEEPEST)
        throw new Error(`The level is nested more than ${DEEPEST} deep, so it could not be read again.`)
      const element = this.source.written.get(node.id)?.element
      if (element?.name === node.type && !this.nodeOf.has(element)) {
        this.elementOf.set(node, element)
        this.nodeOf.set(element, node)
      }
      this.match(node.children, depth + 1)
    }
  }

  /** Undefined where something else is before it on its line. */
  private indentOf({ start }: XmlElement): string | undefined {
    const { text } = this.source
    let at = start
    while (text[at - 1] === ' ' || text[at - 1] === '\t') at--
    return at === 0 || text[at - 1] === '\n' ? text.slice(at, start) : undefined
  }

  private node(node: LevelNode, indent: string): string {
    const { type, props, children } = node
    const description = descriptionOf(type, this.components)
    const element = this.elementOf.get(node)
    let [changes, attributes]: [Changes, string] = [new Map(), '']
    try {
      if (!description) throw new Error('is not described. Add it to "components".')
      if (description.children === false && children.length > 0) throw new Error('cannot hold other components.')
      const missing = Object.keys(description.props).find(
        (key) => description.props[key].required && props[key] === undefined,
      )
      if (missing) throw new Error(`needs the prop "${missing}".`)
      const before = element ? this.source.written.get(node.id)!.node.props : {}
      changes = changesOf(before, props, description.props, element?.attributes ?? {})
      attributes = newAttributes(changes)
    } catch (error) {
      throw new Error(`The level cannot be written: <${type}> ("${node.id}") ${toError(error).message}`, {
        cause: error,
      })
    }
    if (element) return this.patch(element, changes, children, indent)
    if (children.length === 0) return `<${type}${attributes}/>`
    const inside = children.map((child) => this.child(child, indent + this.step)).join('')
    return `<${type}${attributes}>${inside}${this.source.lineEnd}${indent}</${type}>`
  }

  /** A node that is new in its parent, on a line of its own. */
  private child(node: LevelNode, indent: string): string {
    const { source } = this
    const element = this.elementOf.get(node)
    const line = source.lineEnd + indent
    if (!element) return line + this.node(node, indent)
    const { start, end } = source.spans.get(element)!
    const comments = reindent(source.slice(start, element.start).trimEnd(), this.indentOf(element), indent)
    return comments + line + this.node(node, indent) + source.slice(element.end, end)
  }

  /**
   * The text before each of `old` that keeps its place among `children`, and under `undefined` what follows them all.
   * Elements that were not read, and the comments before a node that is gone, pass to the next that has not moved.
   */
  private leadsOf(old: readonly XmlElement[], children: readonly LevelNode[]): Map<XmlElement | undefined, string> {
    const { source } = this
    const here = new Set(children.map((node) => this.elementOf.get(node)))
    const siblings = new Set(old)
    const steady = unmoved([...here].filter((child) => child !== undefined).filter((child) => siblings.has(child)))
    const leads = new Map<XmlElement | undefined, string>()
    let [left, lineBreak] = ['', '']
    // What shared a line with an element that has gone must not join the line above.
    const leave = (text: string): void => {
      left += lineBreak && !/^[ \t]*[\r\n]/.test(text) ? lineBreak + text.trimStart() : text
      lineBreak = ''
    }
    for (const child of old) {
      const { gap, start } = source.spans.get(child)!
      const [lead, indent] = [source.slice(start, child.start), this.indentOf(child)]
      if (gap < start) leave(source.slice(gap, start))
      if (steady.has(child)) {
        leave(lead)
        leads.set(child, left)
        left = ''
        continue
      }
      if (here.has(child) && indent !== undefined) leads.set(child, lead)
      const comments = this.nodeOf.has(child) ? '' : lead.replace(/(?:\r\n?|\n)?[ \t]{0,999}$/, '')
      if (comments) leave(comments)
      if (indent !== undefined) lineBreak = source.lineEnd + indent
    }
    return leads.set(undefined, left)
  }

  private patch(element: XmlElement, changes: Changes, children: readonly LevelNode[], indent: string): string {
    const { source } = this
    const tag = scanTag(source.text, element)
    const was = this.indentOf(element)
    const shifted = (text: string): string => reindent(text, was, indent)
    const head = patchTag(element, tag, changes, source, shifted)
    if (tag.selfClosing && children.length === 0) return head + shifted(source.slice(tag.last, element.end))
    const old = element.children.filter((child) => source.spans.has(child))
    const usual = old.length > 0 ? this.indentOf(old[0]) : undefined
    const inner = usual === undefined ? indent + this.step : shifted(`\n${usual}`).slice(1)

    const leads = this.leadsOf(old, children)
    const inside = children.map((node) => {
      const child = this.elementOf.get(node)
      const lead = child && leads.get(child)
      if (!child || lead === undefined) return this.child(node, inner)
      const own = this.indentOf(child)
      return (
        shifted(lead) +
        this.node(node, own === undefined ? inner : shifted(`\n${own}`).slice(1)) +
        source.slice(child.end, source.spans.get(child)!.end)
      )
    })
    const close = source.lineEnd + indent
    if (tag.selfClosing) return `${head}>${inside.join('')}${close}</${element.name}>`

    const endTag = source.text.lastIndexOf('</', element.end - 1)
    // With no nodes, what it holds comes before any that are new.
    const first =
      old.length > 0 ? source.spans.get(old[0])!.gap : tag.end + source.text.slice(tag.end, endTag).trimEnd().length
    const tail = source.slice(old.length > 0 ? source.spans.get(old.at(-1)!)!.end : first, endTag)
    const opened = old.length === 0 && children.length > 0 && !/[\r\n]/.test(tail)
    return (
      head +
      shifted(source.slice(tag.last, tag.end)) +
      source.slice(tag.end, first) +
      inside.join('') +
      shifted(leads.get(undefined)!) +
      (opened ? close : shifted(tail)) +
      source.slice(endTag, element.end)
    )
  }
}

const reindent = (text: string, from: string | undefined, to: string): string =>
  from === undefined || from === to
    ? text
    : text.replace(/([\r\n])([ \t]*)(?![ \t\r\n])/g, (line, end: string, space: string) =>
        space.startsWith(from) ? end + to + space.slice(from.length) : line,
      )

/** Writes one tree after another over `original`, which it reads only once. */
export function levelWriter(original: Uint8Array, components?: ComponentDescriptions): (tree: LevelTree) => Uint8Array {
  let source: Source | undefined
  return (tree) => {
    const text = new Writer((source ??= readSource(original, components)), components).write(tree)
    return text === source.decoded.text ? original.slice() : encodeXml(text, source.decoded)
  }
}

/** A tree as XML. Over its `original`, whose nodes it finds by id, an edit changes only its own lines. Throws where a file cannot hold a prop. */
export function writeLevel(tree: LevelTree, { original, components }: WriteLevelOptions = {}): Uint8Array {
  const bytes = bytesOf(original ?? EMPTY)
  if (typeof original === 'object') return levelWriter(bytes, components)(tree)
  const text = new Writer(readSource(bytes, components), components).write(tree)
  // Text was decoded from something that is no longer known.
  const declared = text.replace(/^(\s*<\?xml\s[^>]*?encoding\s*=\s*["'])(?!utf-8["'])[^"']*/i, '$1UTF-8')
  return encodeXml(declared, { encoding: 'utf-8', marked: original?.[0] === '\ufeff' })
}
