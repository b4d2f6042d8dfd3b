import { suggest } from '../../formats/near-names.js'
import { own } from '../../formats/own.js'
import { defined, type Columns } from './lists.js'

export const LIGHT_KEYS = ['lighttype', 'lightpos', 'lightdir', 'lightrange', 'lightitensity', 'lightcolor']

const TYPES = { ambi: 'ambient', omni: 'omni', spot: 'spot', proj: 'projector' }
/** three's matte surfaces reflect 1/π of what falls on them. */
const FULLY_LIT = Math.PI

const isColor = (numbers: number[]): boolean =>
  numbers.length === 3 && numbers.every((each) => each >= 0 && each <= 255)
const hex = (numbers: number[]): string =>
  `#${numbers.map((each) => Math.round(each).toString(16).padStart(2, '0')).join('')}`

/** The props of each light, or undefined for one that is left out. */
export function readLights(columns: Columns, omniShadows: boolean): (Record<string, unknown> | undefined)[] {
  return columns.rows.map((_, row) => {
    const entry = columns.entry('lighttype', row)
    const type = entry ? own(TYPES, entry.text.toLowerCase()) : 'omni'
    if (entry && !type) columns.refuse('lighttype', entry, suggest(entry.text.slice(0, 4), Object.keys(TYPES)))
    const position = columns.point('lightpos', row)
    const direction = columns.point('lightdir', row)
    const range = columns.numbers(
      'lightrange',
      row,
      'a number from 0 up',
      (all) => all.length === 1 && all[0] >= 0,
    )?.[0]
    const strength = columns.numbers('lightitensity', row, 'a number', ({ length }) => length === 1)?.[0] ?? 1
    const color = columns.numbers('lightcolor', row, '3 numbers from 0 to 255', isColor)
    const light = { type, color: color && hex(color), intensity: strength * FULLY_LIT }
    if (!type) return undefined
    if (type === 'ambient') return defined(light)
    const aim = direction?.some(Boolean) ? direction : [0, 0, -1]
    return defined({
      ...light,
      position,
      target: type === 'omni' ? undefined : aim.map((value, i) => value + (position?.[i] ?? 0)),
      range,
      // Only the range dims it.
      decay: 0,
      shadow: (type === 'omni' && omniShadows) || undefined,
    })
  })
}
