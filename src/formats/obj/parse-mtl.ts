import { describe } from '../describe.js'
import { nameOf, numberOf, statementsOf, wordsOf } from './statements.js'

export interface MtlMap {
  readonly path: string
  readonly scale: readonly [number, number]
  readonly offset: readonly [number, number]
  /** `-bm`: how strong a bump or normal map is. */
  readonly strength: number
  readonly clamp: boolean
}

const VALUES = [
  'ka',
  'kd',
  'ks',
  'ke',
  'ns',
  'd',
  'tr',
  'illum',
  'pr',
  'pm',
  'ps',
  'pc',
  'pcr',
  'aniso',
  'anisor',
] as const
const MAPS = {
  map_kd: 'color',
  map_ke: 'emissive',
  map_d: 'alpha',
  map_pr: 'roughness',
  map_pm: 'metalness',
  map_ao: 'occlusion',
  map_bump: 'bump',
  bump: 'bump',
  norm: 'normal',
  map_kn: 'normal',
} as const

export type MapSlot = (typeof MAPS)[keyof typeof MAPS]

/** Blender writes these maps, unchanged, under keywords that mean something else to others. */
const BLENDER_MAPS = { ...MAPS, map_ns: 'roughness', map_refl: 'metalness', refl: 'metalness' } as const

export interface Mtl {
  /** By keyword, in lower case. */
  readonly values: Partial<Record<(typeof VALUES)[number], number[]>>
  readonly maps: Partial<Record<MapSlot, MtlMap>>
  /** Blender has its own ways with colour and metalness. */
  readonly fromBlender: boolean
}

/** Options that take up to three numbers, and those that take one word. */
const NUMBERS_OPTION = /^-(s|o|t|mm|bm|boost|texres)((?:\s+[-+]?[\d.][\d.,]*(?:e[-+]?\d+)?(?=\s)){1,3})\s+/i
const WORD_OPTION = /^-(clamp|blendu|blendv|cc|imfchan|type|colorspace)\s+(\S+)\s+/i
/** Blender writes its normal maps as bump maps, and so do others where the name says what they are. */
const NORMAL_NAME = /norm|nrm|[-_ ](n|nor|nm|ddn)[-_ .]/i

function readMap(rest: string): MtlMap {
  const options = new Map<string, string[]>()
  let left = rest
  for (let match; (match = NUMBERS_OPTION.exec(left) ?? WORD_OPTION.exec(left)); left = left.slice(match[0].length)) {
    options.set(match[1].toLowerCase(), wordsOf(match[2].trim()))
  }
  const value = (name: string, at: number, usual: number): number => {
    const found = numberOf(options.get(name)?.[at])
    return Number.isNaN(found) ? usual : found
  }
  // Some write the strength after the name.
  const [path, strength] = left.split(/\s-bm\s+/i)
  if (strength) options.set('bm', wordsOf(strength))
  return {
    path: nameOf(path),
    scale: [value('s', 0, 1), value('s', 1, 1)],
    offset: [value('o', 0, 0), value('o', 1, 0)],
    strength: value('bm', 0, 1),
    clamp: options.get('clamp')?.[0].toLowerCase() === 'on',
  }
}

/** Reads a material library. A value that makes no sense is left out, with a warning for the first. */
export function parseMtl(text: string, warn: (message: string) => void): Map<string, Mtl> {
  const materials = new Map<string, Mtl>()
  const fromBlender = /^#\s*Blender/.test(text)
  const slots: Readonly<Record<string, MapSlot>> = fromBlender ? BLENDER_MAPS : MAPS
  let current: Mtl | undefined
  let warned = false
  for (const { keyword, rest, line } of statementsOf(text)) {
    if (keyword === 'newmtl') materials.set(nameOf(rest), (current = { values: {}, maps: {}, fromBlender }))
    if (!current) continue
    if (Object.hasOwn(slots, keyword)) {
      const [slot, map] = [slots[keyword], readMap(rest)]
      const holdsNormals = slot === 'bump' && (fromBlender || NORMAL_NAME.test(map.path.split(/[\\/]/).pop()!))
      current.maps[holdsNormals ? 'normal' : slot] = map
    }
    const key = VALUES.find((each) => each === keyword)
    if (!key) continue
    const numbers = wordsOf(rest.replace(/^(-halo|xyz)\s+/i, '')).map(numberOf)
    if (numbers.length > 0 && !numbers.some(Number.isNaN)) current.values[key] = numbers
    else if (!warned) {
      warned = true
      warn(`line ${line} is left out: ${describe(rest)} should be numbers.`)
    }
  }
  return materials
}
