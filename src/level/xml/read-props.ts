import type { Fields, PropDescription } from '../../contracts/descriptions.js'
import { describe } from '../../formats/describe.js'
import type { Problems } from '../../formats/lua/problems.js'
import type { XmlElement } from '../../formats/xml/parse-xml.js'
import { scanTag, type Tag } from '../../formats/xml/tag.js'
import { fieldOf } from '../descriptions/built-in.js'
import { adviceFor, nearNames, optionOf, readValue } from './values.js'

/** What the attributes say of one dotted name. `attribute` is the first that mentions it. */
interface Draft {
  readonly attribute: string
  text?: string
  parts?: Map<string, Draft>
}

const MOST_DOTS = 8
/** Editors add these to find a schema. */
const XML_OWN = /^(xmlns(:|$)|xml:|xsi:)/

function gather(attributes: XmlElement['attributes']): Draft {
  const root: Draft = { attribute: '' }
  for (const attribute in attributes) {
    if (attribute[0] === 'x' && XML_OWN.test(attribute)) continue
    let draft = root
    for (const key of attribute.includes('.') ? attribute.split('.', MOST_DOTS) : [attribute]) {
      const parts = (draft.parts ??= new Map<string, Draft>())
      if (!parts.has(key)) parts.set(key, { attribute })
      draft = parts.get(key)!
    }
    draft.text = attributes[attribute]
  }
  return root
}

const dotted = (name: string, key: string): string => (name ? `${name}.${key}` : key)

class PropReader {
  private tag: Tag | undefined

  constructor(
    private readonly element: XmlElement,
    private readonly problems: Problems,
  ) {}

  /** Undefined where a required field is missing or bad. */
  fields(
    { parts }: Draft,
    fields: Fields,
    name: string,
    given: Record<string, unknown> = {},
  ): Record<string, unknown> | undefined {
    for (const [key, part] of parts ?? []) {
      const field = fieldOf(fields, key, name ? given : this.element.attributes)
      const value = field ? this.value(part, field, dotted(name, key)) : this.unknown(part, name, key, fields)
      if (value !== undefined) given[key] = value
    }
    let complete = true
    for (const key in fields) {
      if (!fields[key].required || Object.hasOwn(given, key)) continue
      complete = false
      if (!parts?.has(key))
        this.report('', `needs the attribute "${dotted(name, key)}". ${adviceFor('', fields[key], key)}`)
    }
    return complete ? given : undefined
  }

  private value(draft: Draft, description: PropDescription, name: string): unknown {
    const { text, parts } = draft
    const plain = text === undefined ? undefined : readValue(text, description)
    if (text !== undefined && plain === undefined)
      this.report(name, `has ${name}=${describe(text)}. ${adviceFor(text.trim(), description, name)}`)
    if (!parts) return plain

    const object = optionOf(description, 'object')
    if (object) {
      const { shorthand, fields } = object
      if (plain === undefined || plain === true) {
        const value = this.fields(draft, fields, name)
        // An empty object is not the same as none: it would turn on a flicker, or give a body.
        return value && Object.keys(value).length > 0 ? value : plain
      }
      if (shorthand && plain !== false && !parts.has(shorthand))
        return this.fields(draft, fields, name, { [shorthand]: plain })
    }
    const [record, list] = [optionOf(description, 'record'), optionOf(description, 'list')]
    const [first] = parts.values()
    if (plain !== undefined && (object || record || list)) {
      this.report(first.attribute, `has both ${name}=${describe(text)} and "${first.attribute}". Keep one.`)
      return plain
    }
    const items = (of: PropDescription): [string, unknown][] =>
      [...parts]
        .map(([key, part]): [string, unknown] => [key, this.value(part, of, dotted(name, key))])
        .filter(([, value]) => value !== undefined)
    if (list && [...parts.keys()].every((key) => /^\d+$/.test(key))) {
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

  private unknown({ attribute }: Draft, name: string, key: string, fields: Fields): undefined {
    const names = Object.keys(fields)
    // Such as `color` for `material.color`.
    const holder = names.find((each) => Object.hasOwn(optionOf(fields[each], 'object')?.fields ?? {}, key))
    const advice = /^on[A-Z]/.test(key)
      ? 'A file cannot hold a handler. Register a component of your own that has it.'
      : holder
        ? `Did you mean "${dotted(name, holder)}.${key}"?`
        : names.length === 0
          ? 'None is described. Give the component as { component, props } in "components".'
          : nearNames(key, names).replaceAll(/"(?=\w)/g, `"${dotted(name, '')}`)
    return this.report(attribute, `has no attribute ${describe(attribute)}. ${advice}`)
  }

  private report(attribute: string, fault: string): undefined {
    const { element, problems } = this
    this.tag ??= scanTag(problems.text, element)
    problems.error(this.tag.attributes.get(attribute)?.start ?? element.start, `<${element.name}> ${fault}`)
    return undefined
  }
}

/** An element's props, less the bad ones, which are reported. Undefined where it lacks one that is required. */
export const readProps = (
  element: XmlElement,
  fields: Fields,
  problems: Problems,
): Record<string, unknown> | undefined =>
  new PropReader(element, problems).fields(gather(element.attributes), fields, '')
