import { Color, Vector3, type ColorRepresentation } from 'three'
import { describe } from '../formats/describe.js'
import { suggest } from '../formats/near-names.js'
import { isPoint, readPoint } from '../math/point.js'
import type { SceneNode } from './node.js'
import type { Log } from '../kernel/log.js'

/** A CSS colour, a hex number, a Color, or linear `[r, g, b]`. */
export type Tint = ColorRepresentation | readonly [number, number, number]

/** How one prop is read. */
export interface Rule {
  readonly fallback: unknown
  /** Gives undefined for a bad value. */
  read(value: unknown): unknown
  advice(value: unknown): string
}

export function rule(fallback: unknown, wanted: string, accepts: (value: unknown) => boolean): Rule {
  return { fallback, read: (value) => (accepts(value) ? value : undefined), advice: () => `Give ${wanted}.` }
}

export const within = (value: unknown, min: number, max = Number.MAX_VALUE): boolean =>
  typeof value === 'number' && value >= min && value <= max

export const share = (fallback: number): Rule => rule(fallback, 'a number from 0 to 1', (value) => within(value, 0, 1))

export const amount = (fallback: number): Rule => rule(fallback, 'a number of 0 or more', (value) => within(value, 0))

export const metres = (fallback: number): Rule => rule(fallback, 'metres, above 0', (value) => within(value, 1e-6))

export const switchOrAmount = (fallback: boolean | null): Rule =>
  rule(fallback, 'true, false or a number of 0 or more', (value) => typeof value === 'boolean' || within(value, 0))

export function oneOf(fallback: string, names: readonly string[]): Rule {
  return {
    fallback,
    read: (value) => names.find((name) => name === value),
    advice: (value) => suggest(describe(value).replaceAll('"', ''), names),
  }
}

export function vector(fallback: Vector3 | null, wanted: string, least = 0): Rule {
  const read = (value: unknown): Vector3 | undefined => {
    const point = isPoint(value) ? readPoint(value, new Vector3()) : undefined
    return point && point.length() >= least ? point : undefined
  }
  return { fallback, read, advice: () => `Give ${wanted}.` }
}

export function tint(): Rule {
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

/**
 * Copies props to a node's fields of the same names, each only when its value changes, so that a render does not undo
 * what a tick has set. A bad one is reported, and its default is used.
 */
export class Settings {
  private readonly last = new Map<string, string>()

  constructor(private readonly rules: Readonly<Record<string, Rule>>) {}

  apply(node: SceneNode, props: object, log: Log): void {
    for (const [name, each] of Object.entries(this.rules)) {
      const given = (props as Record<string, unknown>)[name]
      let value = given === undefined ? each.fallback : each.read(given)
      if (value === undefined) {
        log.once('error', `${node.label} has ${name} ${describe(given)}. ${each.advice(given)}`)
        value = each.fallback
      }
      const key = JSON.stringify(value instanceof Color ? value.toArray() : value)
      if (this.last.get(name) === key) continue
      this.last.set(name, key)
      Object.assign(node, { [name]: value instanceof Color || value instanceof Vector3 ? value.clone() : value })
    }
  }
}
