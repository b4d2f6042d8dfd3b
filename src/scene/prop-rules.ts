import { Color, Vector3, type ColorRepresentation } from 'three'
import { describe } from '../formats/describe.js'
import { hint } from '../formats/hint.js'
import { isPoint, readPoint } from '../math/point.js'
import type { SceneNode } from './node.js'
import type { Log } from '../kernel/log.js'

/** A CSS colour, a hex number, a Color, or linear `[r, g, b]`. */
export type Tint = ColorRepresentation | readonly [number, number, number]

/** Hears what is wrong, as the end of a sentence: `speed NaN. Give a finite number.` */
export type Report = (fault: string) => void

/** How one prop is read. */
export interface Rule<Fallback = unknown> {
  readonly fallback: Fallback
  /** Gives undefined for a bad value. */
  read(value: unknown): unknown
  advice(value: unknown): string
}

export type Rules = Readonly<Record<string, Rule>>

/** Numeric props as their rules read them. One with no fallback may be absent. */
export type Numbers<Table extends Rules> = { [Name in keyof Table]: Table[Name]['fallback'] | number }

export function rule<F>(fallback: F, wanted: string, accepts: (value: unknown) => boolean): Rule<F> {
  return { fallback, read: (value) => (accepts(value) ? value : undefined), advice: () => `Give ${wanted}.` }
}

export const within = (value: unknown, min: number, max = Number.MAX_VALUE): boolean =>
  typeof value === 'number' && value >= min && value <= max

export const finite = <F = undefined>(fallback?: F) => rule(fallback as F, 'a finite number', Number.isFinite)

export const amount = <F = undefined>(fallback?: F) =>
  rule(fallback as F, 'a number of 0 or more', (value) => within(value, 0))

export const positive = <F = undefined>(fallback?: F) =>
  rule(fallback as F, 'a number above 0', (value) => within(value, Number.MIN_VALUE))

export const between = <F>(fallback: F, min: number, max: number): Rule<F> =>
  rule(fallback, `a number from ${min} to ${max}`, (value) => within(value, min, max))

export const whole = <F>(fallback: F, min: number, max: number): Rule<F> =>
  rule(fallback, `a whole number from ${min} to ${max}`, (value) => Number.isInteger(value) && within(value, min, max))

export const share = <F = undefined>(fallback?: F) => between(fallback as F, 0, 1)

export const metres = (fallback: number) => rule(fallback, 'metres, above 0', (value) => within(value, 1e-6))

export const flag = (): Rule => rule(undefined, 'true or false', (value) => typeof value === 'boolean')

export const text = (wanted: string): Rule => rule(undefined, wanted, (value) => typeof value === 'string')

export const point = (): Rule => rule(undefined, 'three finite numbers', isPoint)

export const switchOrAmount = (fallback: boolean | null): Rule =>
  rule(fallback, 'true, false or a number of 0 or more', (value) => typeof value === 'boolean' || within(value, 0))

export function oneOf<Name extends string>(fallback: Name, names: readonly Name[]): Rule<Name> {
  return {
    fallback,
    read: (value) => names.find((name) => name === value),
    advice: (value) => hint(describe(value).replaceAll('"', ''), names),
  }
}

export function vector<F extends Vector3 | null>(fallback: F, wanted: string, least = 0): Rule<F> {
  const read = (value: unknown): Vector3 | undefined => {
    const given = isPoint(value) ? readPoint(value, new Vector3()) : undefined
    return given && given.length() >= least ? given : undefined
  }
  return { fallback, read, advice: () => `Give ${wanted}.` }
}

export function tint(): Rule<Color> {
  const read = (value: unknown): Color | undefined => {
    // three leaves a colour as it was when it cannot read the new one.
    const color = new Color(NaN, NaN, NaN)
    if (Array.isArray(value)) color.fromArray(value)
    else if (typeof value === 'string') {
      if (/^#|\(/.test(value) || Object.hasOwn(Color.NAMES, value.toLowerCase())) color.setStyle(value)
    } else if (!Number.isNaN(value)) color.set(value as ColorRepresentation)
    return Number.isFinite(color.r + color.g + color.b) ? color : undefined
  }
  return { fallback: new Color(), read, advice: () => 'Give a CSS colour, a hex number, a Color or [r, g, b].' }
}

/** Logs each fault once, after the words that name whose it is, such as `<Light>`. */
export const reportTo =
  (log: Log, owner: string): Report =>
  (fault) =>
    log.once('error', `${owner} has ${fault}`)

/** One prop's value. One that is absent gives the fallback, and so does a bad one, which is reported. */
export function readProp<T>(name: string, given: unknown, each: Rule<T>, report: Report): T {
  if (given === undefined) return each.fallback
  const value = each.read(given)
  if (value !== undefined) return value as T
  report(`${name} ${describe(given)}. ${each.advice(given)}`)
  return each.fallback
}

/** Reads each prop that has a rule. Those with neither a good value nor a fallback are left out. */
export function readProps<Result>(rules: Rules, props: object, report: Report): Result {
  const read: Record<string, unknown> = {}
  for (const name in rules) {
    const value = readProp(name, (props as Record<string, unknown>)[name], rules[name], report)
    if (value !== undefined) read[name] = value
  }
  return read as Result
}

export const fallbacks = <Table extends Rules>(rules: Table): Numbers<Table> => readProps(rules, {}, () => {})

/**
 * Copies props to a node's fields of the same names, each only when its value changes, so that a render does not undo
 * what a tick has set. A bad one is reported, and its default is used.
 */
export class Settings {
  private readonly last = new Map<string, string>()

  constructor(private readonly rules: Rules) {}

  apply(node: SceneNode, props: object, log: Log): void {
    const report: Report = (fault) => log.once('error', `${node.label} has ${fault}`)
    for (const name in this.rules) {
      const value = readProp(name, (props as Record<string, unknown>)[name], this.rules[name], report)
      const key = JSON.stringify(value instanceof Color ? value.toArray() : value)
      if (this.last.get(name) === key) continue
      this.last.set(name, key)
      Object.assign(node, { [name]: value instanceof Color || value instanceof Vector3 ? value.clone() : value })
    }
  }
}
