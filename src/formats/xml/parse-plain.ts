import type { XmlElement } from './parse-xml.js'

const SPACE = /[ \t\n]*/y
const NAME = /[A-Za-z][\w.-]*/y
/** A value that stands for itself: it has no reference, no white space to normalise and no character to refuse. */
const VALUE = /="[ !#-%'-;=-\ud7ff]*"/y
/** An object with no prototype at all would be a hash table, four times the size. */
const NO_MEMBERS = Object.create(null) as object

class PlainParser {
  private at = 0

  constructor(private readonly text: string) {}

  document(deepest: number): XmlElement | undefined {
    this.skip(SPACE)
    const root = this.element(deepest)
    this.skip(SPACE)
    return this.at === this.text.length ? root : undefined
  }

  private element(room: number): XmlElement | undefined {
    const start = this.at
    const name = room > 0 && this.take('<') && this.name()
    const attributes = name && this.attributes()
    if (!attributes) return undefined
    const children: XmlElement[] = []
    if (!this.take('/>')) {
      if (!this.take('>')) return undefined
      for (this.skip(SPACE); !this.take('</'); this.skip(SPACE)) {
        const child = this.element(room - 1)
        if (!child) return undefined
        children.push(child)
      }
      if (!this.take(name) || !this.take('>')) return undefined
    }
    return { name, attributes, children, start, end: this.at }
  }

  private attributes(): XmlElement['attributes'] | undefined {
    const attributes = Object.create(NO_MEMBERS) as Record<string, string>
    for (let name; (name = this.skip(SPACE) && this.name());) {
      const from = this.at + '="'.length
      if (name in attributes || !this.skip(VALUE)) return undefined
      attributes[name] = this.text.slice(from, this.at - 1)
    }
    return attributes
  }

  private name(): string | false {
    const from = this.at
    return this.skip(NAME) && this.text.slice(from, this.at)
  }

  private take(token: string): boolean {
    const found = this.text.startsWith(token, this.at)
    if (found) this.at += token.length
    return found
  }

  /** Returns whether it passed anything. Unlike `exec`, `test` leaves no garbage. */
  private skip(pattern: RegExp): boolean {
    const from = (pattern.lastIndex = this.at)
    if (pattern.test(this.text)) this.at = pattern.lastIndex
    return this.at > from
  }
}

/**
 * The root of a text that is nothing but tags with plain attributes, as most of a level is, for a third of the XML
 * library's garbage. Undefined for any other text, well formed or not, and for one nested more than `deepest` deep.
 */
export const parsePlain = (text: string, deepest: number): XmlElement | undefined =>
  new PlainParser(text).document(deepest)
