import type { XmlElement } from './parse-xml.js'

/** Offsets into the text. `gap` is where the space before the name starts, and the value lies between its quotes. */
export interface AttributeSpan {
  readonly gap: number
  readonly start: number
  readonly value: number
  readonly end: number
}

export interface Tag {
  readonly attributes: ReadonlyMap<string, AttributeSpan>
  /** Just after the last attribute, or after the name. */
  readonly last: number
  /** Just after its `>`. */
  readonly end: number
  readonly selfClosing: boolean
}

/** Where the parts of a start tag lie, which the parser does not keep. The tag is known to be well formed. */
export function scanTag(text: string, { name, start }: XmlElement): Tag {
  const attributes = new Map<string, AttributeSpan>()
  const next = /([ \t\n]+)([^ \t\n=/>]+)[ \t\n]*=[ \t\n]*("[^"]*"|'[^']*')/y
  let last = (next.lastIndex = start + 1 + name.length)
  for (let found = next.exec(text); found; found = next.exec(text)) {
    const end = next.lastIndex
    attributes.set(found[2], { gap: last, start: last + found[1].length, value: end - found[3].length + 1, end })
    last = end
  }
  const end = text.indexOf('>', last) + 1
  return { attributes, last, end, selfClosing: text[end - 2] === '/' }
}
