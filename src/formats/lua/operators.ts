import { LuaTable, readNumber, shown, type LuaValue } from './values.js'

const LONGEST_TEXT = 65_536

/** What Lua itself would refuse. The message continues the operator's name. */
export class OperandError extends Error {}

function toNumber(value: LuaValue): number {
  const number = typeof value === 'string' ? readNumber(value.trim()) : value
  if (typeof number !== 'number') throw new OperandError(`needs a number, and has ${shown(value)}.`)
  return number
}

function toBits(value: LuaValue): bigint {
  const number = toNumber(value)
  if (!Number.isInteger(number)) throw new OperandError(`needs a whole number, and has ${number}.`)
  return BigInt.asUintN(64, BigInt(number))
}

const fromBits = (bits: bigint): number => Number(BigInt.asIntN(64, bits))
const shift = (value: LuaValue, left: number): number =>
  Math.abs(left) >= 64 ? 0 : fromBits(toBits(value) << BigInt(left))

function toText(value: LuaValue): string {
  if (typeof value === 'string' || typeof value === 'number') return String(value)
  throw new OperandError(`needs a string or a number, and has ${shown(value)}.`)
}

function join(a: LuaValue, b: LuaValue): string {
  const text = toText(a) + toText(b)
  if (text.length > LONGEST_TEXT) throw new OperandError(`makes a string of over ${LONGEST_TEXT} characters.`)
  return text
}

function isLess(a: LuaValue, b: LuaValue, orEqual: boolean): boolean {
  if ((typeof a === 'number' && typeof b === 'number') || (typeof a === 'string' && typeof b === 'string')) {
    return a < b || (orEqual && a === b)
  }
  throw new OperandError(`cannot compare ${shown(a)} with ${shown(b)}.`)
}

/** Lua's remainder takes the sign of the divisor. */
function modulo(a: number, b: number): number {
  const rest = a % b
  return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest + 0
}

const BINARY: Readonly<Record<string, (a: LuaValue, b: LuaValue) => LuaValue>> = {
  '+': (a, b) => toNumber(a) + toNumber(b),
  '-': (a, b) => toNumber(a) - toNumber(b),
  '*': (a, b) => toNumber(a) * toNumber(b) + 0,
  '/': (a, b) => toNumber(a) / toNumber(b),
  '//': (a, b) => Math.floor(toNumber(a) / toNumber(b)) + 0,
  '%': (a, b) => modulo(toNumber(a), toNumber(b)),
  '^': (a, b) => toNumber(a) ** toNumber(b),
  '&': (a, b) => fromBits(toBits(a) & toBits(b)),
  '|': (a, b) => fromBits(toBits(a) | toBits(b)),
  '~': (a, b) => fromBits(toBits(a) ^ toBits(b)),
  '<<': (a, b) => shift(a, fromBits(toBits(b))),
  '>>': (a, b) => shift(a, -fromBits(toBits(b))),
  '..': join,
  '==': (a, b) => a === b,
  '~=': (a, b) => a !== b,
  '<': (a, b) => isLess(a, b, false),
  '<=': (a, b) => isLess(a, b, true),
  '>': (a, b) => isLess(b, a, false),
  '>=': (a, b) => isLess(b, a, true),
}

export const isTrue = (value: LuaValue): boolean => value !== undefined && value !== false

export const applyBinary = (operator: string, a: LuaValue, b: LuaValue): LuaValue => BINARY[operator](a, b)

/** Finds an index that is set while the next is not, as Lua does. */
function lengthOf(value: LuaValue): number {
  if (typeof value === 'string') return new TextEncoder().encode(value).length
  if (!(value instanceof LuaTable)) throw new OperandError(`needs a table or a string, and has ${shown(value)}.`)
  let [low, high] = [0, value.size + 1]
  while (value.has(high)) high *= 2
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2)
    if (value.has(middle)) low = middle
    else high = middle
  }
  return low
}

export function applyUnary(operator: string, value: LuaValue): LuaValue {
  if (operator === '-') return 0 - toNumber(value)
  if (operator === '~') return fromBits(~toBits(value))
  return operator === '#' ? lengthOf(value) : !isTrue(value)
}
