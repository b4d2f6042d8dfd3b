import { describe } from './describe.js'
import { placeOf, ShapeError } from './shape.js'

const DEEPEST = 100
/** JSON would turn these into null or 0. They are written as `{ "$number": "-0" }`. */
const ODD_NUMBERS = ['-0', 'NaN', 'Infinity', '-Infinity']

const spell = (value: unknown): unknown =>
  typeof value === 'number' && (!Number.isFinite(value) || Object.is(value, -0))
    ? { $number: value === 0 ? '-0' : String(value) }
    : value

function unspell(value: unknown): unknown {
  const spelt = (value as { $number?: string } | null)?.$number
  return spelt && ODD_NUMBERS.includes(spelt) ? Number(spelt) : value
}

const isPlain = (value: object): boolean => {
  const prototype: unknown = Object.getPrototypeOf(value)
  return prototype === null || Object.getPrototypeOf(prototype) === null
}

function copy(value: unknown, path: (string | number)[], packing: boolean): unknown {
  const refuse = (fault: string, steps = path): never => {
    const place = steps.reduce<string>((at, key) => (typeof key === 'number' ? `${at}[${key}]` : placeOf(at, key)), '')
    throw new ShapeError(`${place || 'it'} ${fault}`)
  }
  if (typeof value === 'number') return packing ? spell(value) : value
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value
  if (path.length > DEEPEST) refuse(`is nested over ${DEEPEST} deep, or contains itself.`, path.slice(0, 3))
  const member = (key: string | number, item: unknown): unknown => {
    path.push(key)
    const result = copy(item, path, packing)
    path.pop()
    return result
  }
  if (Array.isArray(value)) return Array.from(value, (item, index) => member(index, item))
  if (typeof value !== 'object' || !isPlain(value)) {
    const what = typeof value === 'object' ? `a ${value.constructor.name}` : describe(value)
    return refuse(`is ${what}, which JSON cannot hold. Use numbers, strings, booleans, null, arrays and plain objects.`)
  }
  const read = packing ? value : unspell(value)
  if (typeof read === 'number') return read
  const entries = Object.entries(value).filter(([, item]) => item !== undefined)
  return Object.fromEntries(entries.map(([key, item]) => [key, member(key, item)]))
}

/** A copy that comes through `JSON.stringify` unchanged. */
export const pack = <T>(value: T): T => copy(value, [], true) as T

/** A copy with the numbers that `pack` spelt out put back. */
export const unpack = (value: unknown): unknown => copy(value, [], false)

/** JSON in which every number comes through `fromJson` unchanged. */
export const toJson = (value: unknown): string => JSON.stringify(value, (_, item: unknown) => spell(item))

export const fromJson = (text: string): unknown => JSON.parse(text, (_, item: unknown) => unspell(item))
