import { describe } from '../describe.js'

/** Stands for a value whose error has been reported, so that it causes no more. */
export const BROKEN = Symbol('broken')

export type LuaKey = number | string | boolean | LuaTable
export type LuaValue = LuaKey | undefined | typeof BROKEN

export interface Entry {
  readonly value: LuaValue
  /** The offset at which it was written. */
  readonly at: number
}

export class LuaTable extends Map<LuaKey, Entry> {
  /** The keys that are text. */
  names(): string[] {
    return [...this.keys()].filter((key) => typeof key === 'string')
  }
}

export const shown = (value: LuaValue): string =>
  value === undefined ? 'nil' : value instanceof LuaTable ? 'a table' : describe(value)

const DECIMAL = /^(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i
const HEXADECIMAL = /^0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?(?:p([-+]?\d+))?$/i
const HEX_DIGITS_IN_64_BITS = 16

/** A number as Lua spells it, with an optional sign. */
export function readNumber(text: string): number | undefined {
  const sign = text.startsWith('-') ? -1 : 1
  const digits = text.replace(/^[-+]/, '')
  if (DECIMAL.test(digits)) return sign * Number(digits)
  const match = HEXADECIMAL.exec(digits)
  if (!match) return undefined
  const [, whole, fraction, power] = match as (string | undefined)[]
  if (fraction === undefined && power === undefined) {
    // Whole hexadecimal numbers wrap round.
    return sign * Number(BigInt.asIntN(64, BigInt(`0x${whole?.slice(-HEX_DIGITS_IN_64_BITS)}`)))
  }
  const exponent = Number(power ?? 0) - 4 * (fraction?.length ?? 0)
  // In two steps, since the power alone may be out of range.
  const half = Math.trunc(exponent / 2)
  return sign * parseInt(`${whole}${fraction ?? ''}`, 16) * 2 ** half * 2 ** (exponent - half)
}
