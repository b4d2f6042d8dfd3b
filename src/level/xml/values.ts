import { Color } from 'three'
import type { Measure, PropDescription } from '../../contracts/descriptions.js'
import { didYouMean, quoteAll } from '../../formats/near-names.js'
import { readNumber, readNumbers } from '../../formats/scene-settings/numbers.js'

export const DEGREE = Math.PI / 180
const ORDERS = ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX']

const CSS_COLOR =
  /^(?:#(?:[\da-f]{3}){1,2}|rgba?\((?:\s*\d+%?\s*,){2}\s*\d+%?\s*(?:,\s*[\d.]+\s*)?\)|hsla?\(\s*[\d.]+\s*(?:,\s*[\d.]+%\s*){2}(?:,\s*[\d.]+\s*)?\))$/i
/** Of a limit, for what is lost between degrees and radians. */
const SLACK = 1e-12

export const isAngle = ({ unit }: Measure): boolean => unit === 'rad' || unit === 'rad/s'

function measured(written: number | undefined, measure: Measure): number | undefined {
  if (written === undefined || (measure.integer && !Number.isInteger(written))) return undefined
  const { min = -Infinity, max = Infinity } = measure
  if (!isAngle(measure)) return written >= min && written <= max ? written : undefined
  const value = written * DEGREE
  return value >= min - SLACK && value <= max + SLACK ? Math.min(Math.max(value, min), max) : undefined
}

export const optionsOf = (description: PropDescription): readonly PropDescription[] =>
  description.kind === 'either' ? description.options.flatMap(optionsOf) : [description]

/** The option of this kind, where the description is one or offers one. */
export function optionOf<Kind extends PropDescription['kind']>(
  description: PropDescription,
  kind: Kind,
): (PropDescription & { kind: Kind }) | undefined {
  if (description.kind !== 'either')
    return description.kind === kind ? (description as PropDescription & { kind: Kind }) : undefined
  for (const option of description.options) {
    const found = optionOf(option, kind)
    if (found) return found
  }
  return undefined
}

/** Semicolons always part items. Without them, spaces and commas do, as far as the kind of item allows. */
function splitList(text: string, of: PropDescription): string[] {
  const parts = (separator: string | RegExp): string[] =>
    text
      .split(separator)
      .map((part) => part.trim())
      .filter(Boolean)
  if (text.includes(';')) return parts(';')
  if (optionOf(of, 'path')) return parts(/,|(?<=\.\w{1,5})\s/)
  const words: string[] = text.match(/[^\s,(]+(?:\([^()]*\))?|\(/g) ?? []
  const vector = optionOf(of, 'vector')
  if (!vector) return words
  const groups = parts(',')
  if (groups.length > 1 && groups.every((group) => group.split(/\s+/).length === vector.size)) return groups
  if (optionOf(of, 'number')) return words
  return Array.from({ length: Math.ceil(words.length / vector.size) }, (_, i) =>
    words.slice(i * vector.size, (i + 1) * vector.size).join(' '),
  )
}

function readVector(text: string, measure: Measure & { size: number }): number[] | undefined {
  const numbers = readNumbers(text)
  if (numbers?.length !== measure.size) return undefined
  for (let i = 0; i < numbers.length; i++) {
    const value = measured(numbers[i], measure)
    if (value === undefined) return undefined
    numbers[i] = value
  }
  return numbers
}

function readAngles(text: string): unknown[] | undefined {
  const order = ORDERS.includes(text.slice(-3)) ? text.slice(-3) : undefined
  const angles = readNumbers(order ? text.slice(0, -3).trimEnd().replace(/,$/, '') : text)
  if (angles?.length !== 3) return undefined
  for (let i = 0; i < 3; i++) angles[i] *= DEGREE
  return order ? [...angles, order] : angles
}

function readList(text: string, { of, length }: PropDescription & { kind: 'list' }): unknown[] | undefined {
  const items = splitList(text, of).map((item) => readValue(item, of))
  return items.includes(undefined) || items.length !== (length ?? items.length) ? undefined : items
}

/** The value that an attribute's text stands for, or undefined where it does not fit. */
export function readValue(written: string, description: PropDescription): unknown {
  const text = written.trim()
  switch (description.kind) {
    case 'text':
      return written
    case 'path':
      return text || undefined
    case 'boolean':
      return text === 'true' ? true : text === 'false' ? false : undefined
    case 'choice':
      return description.choices[description.choices.indexOf(text)]
    case 'color':
      if (/^0x[\da-f]{6}$/i.test(text)) return Number(text)
      // three reads rgb( and hsl( in lower case only.
      if (CSS_COLOR.test(text)) return text[0] === '#' ? text : text.toLowerCase()
      return Object.hasOwn(Color.NAMES, text.toLowerCase()) ? text : undefined
    case 'number':
      return measured(readNumber(text), description)
    case 'vector':
      return readVector(text, description)
    case 'rotation':
      return readAngles(text)
    case 'list':
      return readList(text, description)
    case 'either':
      for (const option of description.options) {
        const value = readValue(written, option)
        if (value !== undefined) return value
      }
  }
  return undefined
}

const UNIT_NAMES: Readonly<Record<string, string>> = {
  m: 'metres',
  s: 'seconds',
  rad: 'degrees',
  deg: 'degrees',
  'rad/s': 'degrees per second',
  h: 'hours',
}

function limitsOf(measure: Measure): string {
  const { unit, min, max } = measure
  const shown = (limit: number): number => Number((isAngle(measure) ? limit / DEGREE : limit).toPrecision(6))
  const units = unit ? ` in ${UNIT_NAMES[unit] ?? unit}` : ''
  if (min === undefined) return max === undefined ? units : `${units} up to ${shown(max)}`
  return max === undefined ? `${units} from ${shown(min)} up` : `${units} from ${shown(min)} to ${shown(max)}`
}

function wanted(description: PropDescription, name: string): string {
  switch (description.kind) {
    case 'text':
      return 'text'
    case 'path':
      return 'the path of a file'
    case 'boolean':
      return 'true or false'
    case 'choice':
      return (description.choices.length > 1 ? 'one of ' : '') + quoteAll(description.choices)
    case 'color':
      return 'a colour such as "#ffaa55" or "orange"'
    case 'number':
      return `a ${description.integer ? 'whole ' : ''}number${limitsOf(description)}`
    case 'vector':
      return `${description.size} ${description.integer ? 'whole ' : ''}numbers${limitsOf(description)}`
    case 'rotation':
      return '3 angles in degrees'
    case 'list':
      return `a list${description.length ? ` of ${description.length}` : ''} with ";" between its items, each ${wanted(description.of, `${name}.0`)}`
    case 'object':
      return `fields such as ${name}.${Object.keys(description.fields)[0]}`
    case 'record':
      return `fields such as ${name}.NAME`
    case 'either':
      return description.options.map((option) => wanted(option, name)).join(', or ')
  }
}

/** How to mend a value that does not fit, as a sentence. */
export function adviceFor(text: string, description: PropDescription, name: string): string {
  const names = optionsOf(description).flatMap((option) => {
    if (option.kind === 'choice') return option.choices
    return option.kind === 'boolean' ? ['true', 'false'] : option.kind === 'color' ? Object.keys(Color.NAMES) : []
  })
  const near = /^[a-z]{2}/i.test(text) ? didYouMean(text, names) : undefined
  return near ?? `Give ${wanted(description, name)}.`
}
