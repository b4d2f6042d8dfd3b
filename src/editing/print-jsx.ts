import type { LevelNode } from '../level/tree.js'

/** In columns. */
export const WIDTH = 120

/** In whichever quotes need the fewest escapes. */
export function quoted(text: string): string {
  const json = JSON.stringify(text)
  if (text.split("'").length > text.split('"').length) return json
  return `'${json.slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`
}

/** Whole degrees are easier to read as a share of π. */
function printNumber(value: number): string {
  const degrees = Math.round((value / Math.PI) * 180)
  if (degrees === 0 || String(value).length < 12 || Math.abs((degrees * Math.PI) / 180 - value) > 1e-13)
    return String(value)
  let [divisor, rest] = [180, Math.abs(degrees)]
  while (rest) [divisor, rest] = [rest, divisor % rest]
  const [times, over] = [degrees / divisor, 180 / divisor]
  if (Math.abs(times) === 1) return `${times < 0 ? '-' : ''}Math.PI${over > 1 ? ` / ${over}` : ''}`
  return over > 1 ? `(${times} * Math.PI) / ${over}` : `${times} * Math.PI`
}

/** On one line where it has `room`, and else on several. */
function printValue(value: unknown, indent = '', room = Infinity): string {
  if (typeof value === 'string') return quoted(value)
  if (typeof value === 'number') return printNumber(value)
  if (typeof value !== 'object' || !value) return String(value)
  const listed = Array.isArray(value)
  const keyOf = (key: string): string =>
    listed ? '' : key === '__proto__' ? `[${quoted(key)}]: ` : `${/^[a-z_$][\w$]*$/i.test(key) ? key : quoted(key)}: `
  const items = Object.entries(value).map(([key, item]): [string, unknown] => [keyOf(key), item])
  const flat = items.map(([key, item]) => key + printValue(item)).join(', ')
  const line = listed ? `[${flat}]` : `{ ${flat} }`
  if (line.length <= room) return line
  const inner = `${indent}  `
  const lines = items.map(
    ([key, item]) => `${inner}${key}${printValue(item, inner, WIDTH - inner.length - key.length - 1)},\n`,
  )
  return `${listed ? '[' : '{'}\n${lines.join('')}${indent}${listed ? ']' : '}'}`
}

function printProp([key, value]: [string, unknown], indent?: string): string {
  if (value === true) return key
  // JSX reads entities in a plain string, and has no escapes there.
  if (typeof value === 'string' && !/["&\\\p{Cc}\u2028\u2029]/u.test(value)) return `${key}="${value}"`
  return `${key}={${printValue(value, indent, indent === undefined ? Infinity : WIDTH - indent.length - key.length - 3)}}`
}

/** With no type it is a fragment. */
export function printElement({ type, props, children }: Omit<LevelNode, 'id'>, indent: string): string {
  const entries = Object.entries(props)
  const inner = `${indent}  `
  const end = children.length > 0 ? '>' : '/>'
  let tag = `${indent}<${[type, ...entries.map((entry) => printProp(entry))].join(' ')}${end === '>' ? '' : ' '}${end}`
  if (tag.length > WIDTH)
    tag = `${indent}<${type}\n${entries.map((entry) => `${inner}${printProp(entry, inner)}\n`).join('')}${indent}${end}`
  if (children.length === 0) return tag
  return [tag, ...children.map((child) => printElement(child, inner)), `${indent}</${type}>`].join('\n')
}
