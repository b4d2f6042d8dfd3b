import { describe } from '../../formats/describe.js'

/** The most waves that live at once, and the most hazes that are drawn at once. */
export const MAX_WAVES = 16
export const MAX_HAZES = 16

export type Report = (fault: string) => void

/** A setting of 0 or more. A bad one is reported, and its default is used. */
export function readAmount(name: string, value: unknown, fallback: number, report: Report): number {
  if (typeof value === 'number' && value >= 0 && value < Infinity) return value
  if (value !== undefined) report(`${name} ${describe(value)}. Give a number of 0 or more.`)
  return fallback
}
