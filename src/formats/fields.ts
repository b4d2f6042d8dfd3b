import { is, type Shape, type Shaped } from './shape.js'

type Shapes = Record<string, Shape<unknown>>
type Values<F extends Shapes> = Shaped<ReturnType<typeof is.object<F>>>

interface Packable {
  toArray(): number[]
  fromArray(numbers: unknown): unknown
}

export interface Fields<F extends Shapes> {
  readonly shapes: F
  readonly shape: Shape<Values<F>>
  read(object: object): Values<F>
  write(object: object, values: Values<F>): void
}

const isPackable = (value: unknown): value is Packable =>
  typeof value === 'object' && value !== null && 'fromArray' in value

const copy = (value: unknown): unknown => (typeof value === 'object' ? structuredClone(value) : value)

/** Copies the listed fields of an object to plain data and back, and no others. A vector is a list of numbers. */
export function fields<F extends Shapes>(shapes: F): Fields<F> {
  const keys = Object.keys(shapes)
  return {
    shapes,
    shape: is.object(shapes),
    read(object) {
      const entries = keys.map((key) => {
        const value: unknown = Reflect.get(object, key)
        return [key, isPackable(value) ? value.toArray() : copy(value)]
      })
      return Object.fromEntries(entries) as Values<F>
    },
    write(object, values) {
      for (const key of keys) {
        const present: unknown = Reflect.get(object, key)
        if (isPackable(present)) present.fromArray(Reflect.get(values, key))
        else Reflect.set(object, key, copy(Reflect.get(values, key)))
      }
    },
  }
}

export const isVector: Shape<number[]> = is.numbers(3)

/** A place in a list, or -1. */
export const isIndex: Shape<number> = is.where(
  'a whole number, -1 or more',
  (value) => Number.isSafeInteger(value) && (value as number) >= -1,
)

export const isAmount: Shape<number> = is.where(
  'a finite number, 0 or more',
  (value) => Number.isFinite(value) && (value as number) >= 0,
)

export const listUpTo =
  <T>(most: number, item: Shape<T>): Shape<T[]> =>
  (value, place) => {
    const list = is.list(item)(value, place)
    return is.where<T[]>(`a list of at most ${most}`, () => list.length <= most)(list, place)
  }
