import { describe } from './describe.js'

/** Checks data from outside. It throws a `ShapeError` that names `place`, or returns the same value, typed. */
export type Shape<T> = (value: unknown, place: string) => T
export type Shaped<S> = S extends Shape<infer T> ? T : never

export class ShapeError extends Error {}

type Fields = Record<string, Shape<unknown>>
type Optional<F extends Fields> = { [K in keyof F]: undefined extends Shaped<F[K]> ? K : never }[keyof F]
type Struct<F extends Fields> = { [K in Exclude<keyof F, Optional<F>>]: Shaped<F[K]> } & {
  [K in Optional<F>]?: Shaped<F[K]>
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** The place of a member: `actors.crate`, or `actors["hall/crate"]`. */
export const placeOf = (place: string, key: string): string =>
  /^[a-z_]\w{0,79}$/i.test(key) ? (place ? `${place}.${key}` : key) : `${place}[${describe(key)}]`

function where<T>(wanted: string, accepts: (value: unknown) => boolean): Shape<T> {
  return (value, place) => {
    if (accepts(value)) return value as T
    throw new ShapeError(`${place} is ${value === undefined ? 'missing' : describe(value)}. It must be ${wanted}.`)
  }
}

const anyList = where<unknown[]>('a list', Array.isArray)
const anyRecord = where<Record<string, unknown>>('an object', isRecord)

/** The shapes of JSON data, and ways to combine them. */
export const is = {
  where,
  anything: (value: unknown): unknown => value,
  boolean: where<boolean>('true or false', (value) => typeof value === 'boolean'),
  string: where<string>('a string', (value) => typeof value === 'string'),
  number: where<number>('a finite number', Number.isFinite),
  /** NaN and the infinities too. */
  anyNumber: where<number>('a number', (value) => typeof value === 'number'),
  count: where<number>('a whole number, 0 or more', (value) => Number.isSafeInteger(value) && (value as number) >= 0),
  numbers: (length: number): Shape<number[]> =>
    where(
      `${length} finite numbers`,
      (list) => Array.isArray(list) && list.length === length && list.every(Number.isFinite),
    ),
  oneOf: <const T>(...choices: T[]): Shape<T> =>
    where(`one of ${choices.map((choice) => describe(choice)).join(', ')}`, (value) => choices.includes(value as T)),
  optional:
    <T>(shape: Shape<T>): Shape<T | undefined> =>
    (value, place) =>
      value === undefined ? value : shape(value, place),
  nullable:
    <T>(shape: Shape<T>): Shape<T | null> =>
    (value, place) =>
      value === null ? value : shape(value, place),
  list:
    <T>(shape: Shape<T>): Shape<T[]> =>
    (value, place) => {
      anyList(value, place).forEach((item, index) => shape(item, `${place}[${index}]`))
      return value as T[]
    },
  record:
    <T>(shape: Shape<T>): Shape<Record<string, T>> =>
    (value, place) => {
      for (const [key, item] of Object.entries(anyRecord(value, place))) shape(item, placeOf(place, key))
      return value as Record<string, T>
    },
  /** Members that are not listed are let through. */
  object:
    <F extends Fields>(fields: F): Shape<Struct<F>> =>
    (value, place) => {
      const record = anyRecord(value, place)
      for (const key in fields) fields[key](record[key], placeOf(place, key))
      return value as Struct<F>
    },
}
