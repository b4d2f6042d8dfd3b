import type { Fields, PropDescription } from '../../contracts/descriptions.js'
import { describe } from '../../formats/describe.js'
import type { Problems } from '../../formats/lua/problems.js'
import { suggest } from '../../formats/near-names.js'
import type { XmlElement } from '../../formats/xml/parse-xml.js'
import { scanTag, type Tag } from '../../formats/xml/tag.js'
import { fieldOf } from '../descriptions/built-in.js'
import { adviceFor, optionOf, readValue } from './values.js'

/** Which attributes speak of one dotted name. `attribute` is the first that mentions it, and `whole` the one that is just it. */
interface Draft {
  readonly key: string
  readonly name: string
  readonly attribute: string
  whole?: string
  parts?: Draft[]
}

/** The lists of attribute names that start alike. A level's thousands of elements have only a few, so each is drafted once. */
interface Layout {
  draft?: Draft
  next?: Map<string, Layout>
}

const MOST_DOTS = 8
/** Editors add these to find a schema. */
const XML_OWN = /^(xmlns(:|$)|xml:|xsi:)/

const dotted = (name: string, key: string): string => (name ? `${name}.${key}` : key)

function gather(attributes: XmlElement['attributes']): Draft {
  const root: Draft = { key: '', name: '', attribute: '' }
  const drafts = new Map<string, Draft>()
  for (const attribute in attributes) {
    if (attribute[0] === 'x' && XML_OWN.test(attribute)) continue
    let draft = root
    for (const key of attribute.split('.', MOST_DOTS)) {
      const name = dotted(draft.name, key)
      if (!drafts.has(name)) {
        drafts.set(name, { key, name, attribute })
        ;(draft.parts ??= []).push(drafts.get(name)!)
      }
      draft = drafts.get(name)!
    }
    draft.whole = attribute
  }
  return root
}

function hasPart({ parts = [] }: Draft, key: string): boolean {
  return parts.some((part) => part.key === key)
}

/** Reads the props of a text's elements. */
export class PropReader {
  private element!: XmlElement
  private tag: Tag | undefined
  private readonly layouts: Layout = {}

  constructor(private readonly problems: Problems) {}

  /** An element's props, less the bad ones, which are reported. Undefined where it lacks one that is required. */
  read(element: XmlElement, fields: Fields): Record<string, unknown> | undefined {
    this.element = element
    this.tag = undefined
    let layout = this.layouts
    for (const attribute in element.attributes) {
      const next = (layout.next ??= new Map<string, Layout>())
      if (!next.has(attribute)) next.set(attribute, {})
      layout = next.get(attribute)!
    }
    return this.fields((layout.draft ??= gather(element.attributes)), fields)
  }

  /** Undefined where a required field is missing or bad. */
  private fields(
    draft: Draft,
    fields: Fields,
    given: Record<string, unknown> = {},
  ): Record<string, unknown> | undefined {
    const { name, parts = [] } = draft
    for (const part of parts) {
      const field = fieldOf(fields, part.key, name ? given : this.element.attributes)
      const value = field ? this.value(part, field) : this.unknown(part, name, fields)
      if (value !== undefined) given[part.key] = value
    }
    let complete = true
    for (const key in fields) {
      if (!fields[key].required || Object.hasOwn(given, key)) continue
      complete = false
      if (!hasPart(draft, key))
        this.report('', `needs the attribute "${dotted(name, key)}". ${adviceFor('', fields[key], key)}`)
    }
    return complete ? given : undefined
  }

  private value(draft: Draft, description: PropDescription): unknown {
    const { name, whole, parts } = draft
    const text = whole && this.element.attributes[whole]
    const plain = text === undefined ? undefined : readValue(text, description)
    if (text !== undefined && plain === undefined)
      this.report(name, `has ${name}=${describe(text)}. ${adviceFor(text.trim(), description, name)}`)
    if (!parts) return plain

    const object = optionOf(description, 'object')
    if (object) {
      const { shorthand, fields } = object
      if (plain === undefined || plain === true) {
        const value = this.fields(draft, fields)
        // An empty object is not the same as none: it would turn on a flicker, or give a body.
        return value && Object.keys(value).length > 0 ? value : plain
      }
      if (shorthand && plain !== false && !hasPart(draft, shorthand))
        return this.fields(draft, fields, { [shorthand]: plain })
    }
    return this.collection(draft, description, plain)
  }

  /** A list or a record from its dotted items. `plain` is the value of the attribute without dots. */
  private collection({ name, whole, parts = [] }: Draft, description: PropDescription, plain: unknown): unknown {
    const [record, list] = [optionOf(description, 'record'), optionOf(description, 'list')]
    const [first] = parts
    if (plain !== undefined && (optionOf(description, 'object') || record || list)) {
      this.report(
        first.attribute,
        `has both ${name}=${describe(this.element.attributes[whole!])} and "${first.attribute}". Keep one.`,
      )
      return plain
    }
    const items = (of: PropDescription): [string, unknown][] =>
      parts
        .map((part): [string, unknown] => [part.key, this.value(part, of)])
        .filter(([, value]) => value !== undefined)
    if (list && parts.every(({ key }) => /^\d+$/.test(key))) {
      const values = items(list.of)
        .toSorted(([a], [b]) => Number(a) - Number(b))
        .map(([, value]) => value)
      if (values.length === (list.length ?? values.length)) return values
      return this.report(first.attribute, `has ${values.length} items in ${name}. Give ${list.length}.`)
    }
    if (record) return Object.fromEntries(items(record.of))
    this.report(
      first.attribute,
      `has no attribute ${describe(first.attribute)}: ${name} has no fields. ${adviceFor('', description, name)}`,
    )
    return plain
  }

  private unknown({ attribute, key }: Draft, name: string, fields: Fields): undefined {
    const names = Object.keys(fields)
    // Such as `color` for `material.color`.
    const holder = names.find((each) => Object.hasOwn(optionOf(fields[each], 'object')?.fields ?? {}, key))
    const advice = /^on[A-Z]/.test(key)
      ? 'A file cannot hold a handler. Register a component of your own that has it.'
      : holder
        ? `Did you mean "${dotted(name, holder)}.${key}"?`
        : names.length === 0
          ? 'None is described. Give the component as { component, props } in "components".'
          : suggest(key, names).replaceAll(/"(?=\w)/g, `"${dotted(name, '')}`)
    return this.report(attribute, `has no attribute ${describe(attribute)}. ${advice}`)
  }

  private report(attribute: string, fault: string): undefined {
    const { element, problems } = this
    this.tag ??= scanTag(problems.text, element)
    problems.error(this.tag.attributes.get(attribute)?.start ?? element.start, `<${element.name}> ${fault}`)
    return undefined
  }
}
