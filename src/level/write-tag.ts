import type { Fields } from '../contracts/descriptions.js'
import type { XmlElement } from '../formats/xml/parse-xml.js'
import type { Tag } from '../formats/xml/tag.js'
import { escapeAttribute } from '../formats/xml/write-text.js'
import { attributesOf } from './write-props.js'
import type { Source } from './write-source.js'

type Props = Readonly<Record<string, unknown>>

/** The new text of each attribute that differs, or undefined for one that goes. */
export function changesOf(
  before: Props,
  after: Props,
  fields: Fields,
  written: XmlElement['attributes'],
): Map<string, string | undefined> {
  const changes = new Map<string, string | undefined>()
  for (const key of new Set([...Object.keys(after), ...Object.keys(before)])) {
    const when = Object.hasOwn(fields, key) ? fields[key].when : undefined
    const sameKind = !when || before[when.prop] === after[when.prop]
    if (sameKind && typeof after[key] !== 'function' && JSON.stringify(before[key]) === JSON.stringify(after[key]))
      continue
    const [was, is] = [before, after].map((props) => attributesOf(key, props, fields, written))
    // A list may have been written in another form, whose attributes do not line up with these.
    const alike = [...was.keys()].every((name) => Object.hasOwn(written, name))
    for (const name in written) {
      if (name === key || (name.startsWith(`${key}.`) && (!alike || was.has(name)))) changes.set(name, undefined)
    }
    for (const [name, text] of is) {
      if (alike && was.get(name) === text) changes.delete(name)
      else changes.set(name, text)
    }
  }
  return changes
}

export function newAttributes(attributes: Iterable<[string, string | undefined]>, gap = ' '): string {
  let text = ''
  for (const [name, value] of attributes) if (value !== undefined) text += `${gap}${name}="${escapeAttribute(value)}"`
  return text
}

/**
 * A start tag up to its last attribute. What does not change keeps its place, spacing, quotes and spelling. `shifted`
 * indents its later lines.
 */
export function patchTag(
  { name, start }: XmlElement,
  tag: Tag,
  changes: ReadonlyMap<string, string | undefined>,
  source: Source,
  shifted: (space: string) => string,
): string {
  const whole = source.slice(start, tag.last)
  if (changes.size === 0 && !/[\r\n]/.test(whole)) return whole
  let [text, gap] = [`<${name}`, ' ']
  for (const [attribute, span] of tag.attributes) {
    const value = changes.get(attribute)
    const quote = source.text[span.end - 1]
    gap = shifted(source.slice(span.gap, span.start))
    if (!changes.has(attribute)) text += gap + source.slice(span.start, span.end)
    else if (value !== undefined)
      text += gap + source.slice(span.start, span.value) + escapeAttribute(value, quote) + quote
  }
  return (
    text +
    newAttributes(
      [...changes].filter(([attribute]) => !tag.attributes.has(attribute)),
      /[\r\n]/.test(gap) ? gap : ' ',
    )
  )
}
