import type { Fields, PropDescription } from '../contracts/descriptions.js'
import { describe } from '../formats/describe.js'
import { suggest } from '../formats/near-names.js'
import { fieldOf } from './descriptions/built-in.js'
import { adviceFor, DEGREE, isAngle, optionOf, optionsOf, readValue } from './xml/values.js'

/** Enough for any angle, and few enough that π/3 is written as 60. */
const ANGLE_DIGITS = 14
const FIELD_NAME = /^[\w\-\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02ff\u0370-\u037d\u037f-\u1fff\u3001-\ud7ff]+$/

const degrees = (radians: number): string => String(Number((radians / DEGREE).toPrecision(ANGLE_DIGITS)))

function same(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => same(item, b[i]))
  return a === b || (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) <= Math.abs(a) * 1e-12)
}

/** The ways to write a value as one kind, plainest first. They may not read back as it. */
function spellings(value: unknown, option: PropDescription): string[] {
  const scalar = (each: unknown): string => {
    if (typeof each !== 'number') return String(each)
    if (option.kind === 'color') return `0x${each.toString(16).padStart(6, '0')}`
    return option.kind === 'rotation' || ('unit' in option && isAngle(option)) ? degrees(each) : String(each)
  }
  if (!Array.isArray(value)) return typeof value === 'object' ? [] : [scalar(value)]
  if (option.kind !== 'list') return [value.map(scalar).join(' ')]
  const items = value.map((item) => writeValue(item, option.of))
  if (items.includes(undefined)) return []
  return [
    ...(items.some((item) => item!.includes(' ')) ? [] : [items.join(' ')]),
    items.join('; '),
    `${items.join('; ')};`,
  ]
}

/** Text that reads back as the value, or else as another option that the prop takes. */
function writeValue(value: unknown, description: PropDescription): string | undefined {
  const texts = optionsOf(description).flatMap((option) =>
    spellings(value, option).filter((text) => same(readValue(text, option), value)),
  )
  const exact = texts.find((text) => same(readValue(text, description), value))
  if (exact !== undefined || texts.length === 0) return exact
  // One path is read as a list, and must not be parted at a comma or a space.
  const isItem = typeof value === 'string' && optionOf(description, 'list')
  return (isItem && writeValue([value], description)) || texts[0]
}

/**
 * The attributes that stand for one prop, unescaped. `written` are those that the element has now, whose form is kept.
 * Throws the end of a sentence where a file cannot hold the value.
 */
export function attributesOf(
  key: string,
  props: Readonly<Record<string, unknown>>,
  fields: Fields,
  written: Readonly<Record<string, string>> = {},
): Map<string, string> {
  const attributes = new Map<string, string>()

  function field(name: string, holder: Readonly<Record<string, unknown>>, each: string, known: Fields): void {
    if (holder[each] === undefined || holder[each] === null) return
    const description = fieldOf(known, each, holder)
    if (!description) throw new Error(`has no prop "${name}". ${suggest(each, Object.keys(known))}`)
    add(name, holder[each], description)
  }

  function add(name: string, value: unknown, description: PropDescription): void {
    const text = writeValue(value, description)
    if (text !== undefined) return void attributes.set(name, text)
    const [list, object, record] = [
      optionOf(description, 'list'),
      optionOf(description, 'object'),
      optionOf(description, 'record'),
    ]
    if (list && Array.isArray(value)) return value.forEach((item, i) => add(`${name}.${i}`, item, list.of))
    if (
      !(object ?? record) ||
      typeof value !== 'object' ||
      !value ||
      Object.getPrototypeOf(value) !== Object.prototype
    ) {
      throw new Error(`has ${name} ${describe(value)}, which a file cannot hold. ${adviceFor('', description, name)}`)
    }
    const holder = value as Record<string, unknown>
    if (object && Object.values(holder).every((each) => each === undefined || each === null)) {
      // With no attribute it would be absent, and so be off.
      if (optionOf(description, 'boolean')) return void attributes.set(name, 'true')
      if (object.shorthand)
        throw new Error(`has ${name} with no fields, which a file cannot hold. Give ${name}.${object.shorthand}.`)
    }
    for (const each of Object.keys(holder)) {
      if (!FIELD_NAME.test(each))
        throw new Error(
          `has the key ${describe(each)} in ${name}, which XML does not allow. Use letters, digits, "-" and "_".`,
        )
      const short =
        each === object?.shorthand &&
        Object.hasOwn(written, name) &&
        written[name] !== 'true' &&
        Object.keys(holder).length > 1
      if (object) field(short ? name : `${name}.${each}`, holder, each, object.fields)
      else add(`${name}.${each}`, holder[each], record!.of)
    }
  }

  field(key, props, key, fields)
  return attributes
}
