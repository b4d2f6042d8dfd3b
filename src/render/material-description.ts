import { Color, type ColorRepresentation, type Material, type Texture } from 'three'
import { describe } from '../formats/describe.js'
import { suggest } from '../formats/near-names.js'
import { isTexture } from '../memory/sizes.js'

/** An image's URL, or a three Texture. */
export type TextureSource = string | Texture
/** Repeats across a face: one number, or `[u, v]`. */
export type Tiling = number | readonly [number, number]

/** A physically based material. Equal descriptions share one material. */
export interface MaterialDescription {
  /** The diffuse colour, multiplied by `map`. Default white. */
  color?: ColorRepresentation
  /** The diffuse map. */
  map?: TextureSource
  /** A tangent-space normal map, with green up as in OpenGL. */
  normalMap?: TextureSource
  /** How deep the normal map's bumps look. Default 1. */
  normalScale?: number
  /** Where highlights show, and their tint: black is dull and white is glossy. */
  specularMap?: TextureSource
  /** The strength of highlights; 1 is that of stone or plastic. Default 1. */
  specular?: number
  /** From 0, a mirror, to 1, chalk. Default 0.7, or 0.45 with a specular map. */
  roughness?: number
  /** Multiplies `roughness` by its green channel. */
  roughnessMap?: TextureSource
  /** 1 for bare metal. Default 0. */
  metalness?: number
  /** The colour that it shows with no light. Default black. */
  emissive?: ColorRepresentation
  /** Multiplies `emissive`. Default 1. */
  emissiveIntensity?: number
  /** Multiplies `emissive`. */
  emissiveMap?: TextureSource
  /** Below 1 it is transparent, and is not batched. Default 1. */
  opacity?: number
  /** Cuts away where the map's alpha is below this. Default 0. */
  alphaTest?: number
  /** Draws the backs of faces too. Default false. */
  doubleSided?: boolean
  /** Repeats of every map but the normal map. Default 1. */
  tiling?: Tiling
  /** Repeats of the normal map. Default `tiling`. */
  normalTiling?: Tiling
}

type Kind = 'color' | 'texture' | 'number' | 'boolean' | 'tiling'

const FIELDS: Record<keyof MaterialDescription, Kind> = {
  color: 'color',
  map: 'texture',
  normalMap: 'texture',
  normalScale: 'number',
  specularMap: 'texture',
  specular: 'number',
  roughness: 'number',
  roughnessMap: 'texture',
  metalness: 'number',
  emissive: 'color',
  emissiveIntensity: 'number',
  emissiveMap: 'texture',
  opacity: 'number',
  alphaTest: 'number',
  doubleSided: 'boolean',
  tiling: 'tiling',
  normalTiling: 'tiling',
}

const WANTED: Record<Kind, string> = {
  color: 'a CSS colour, a hex number or a Color',
  texture: 'a URL or a Texture',
  number: 'a finite number',
  boolean: 'true or false',
  tiling: 'a number, or two',
}

const color = new Color()

/** A text that equal colours share, or nothing for a value that is no colour. */
export function colorKey(value: unknown): string | undefined {
  const named =
    typeof value === 'string' &&
    (value.toLowerCase() in Color.NAMES || /^(#([\da-f]{3}){1,2}$|(rgb|hsl)a?\()/i.test(value))
  if (!named && !Number.isFinite(value) && !(value as Partial<Color>).isColor) return undefined
  return color
    .set(value as ColorRepresentation)
    .toArray()
    .join()
}

/** A text that equal values share, or nothing for a value of the wrong kind. */
function valueKey(kind: Kind, value: unknown): string | undefined {
  if (kind === 'color') return colorKey(value)
  if (kind === 'texture')
    return isTexture(value) ? value.uuid : typeof value === 'string' && value ? JSON.stringify(value) : undefined
  if (kind === 'boolean') return typeof value === 'boolean' ? String(value) : undefined
  const numbers: unknown[] = kind === 'tiling' && Array.isArray(value) ? value : [value, value]
  return numbers.length === 2 && numbers.every(Number.isFinite) ? numbers.join() : undefined
}

export function isMaterial(value: unknown): value is Material {
  return (value as Partial<Material> | null | undefined)?.isMaterial === true
}

/** Drops and reports the fields that are wrong, and gives the rest a key that equal descriptions share. */
export function readDescription(
  given: MaterialDescription,
  report: (fault: string) => void,
): { key: string; description: MaterialDescription } {
  const description: Record<string, unknown> = {}
  let key = ''
  for (const field of Object.keys(given).toSorted() as (keyof MaterialDescription)[]) {
    const value = given[field]
    if (value === undefined || value === null) continue
    if (!Object.hasOwn(FIELDS, field)) {
      report(`material.${field}, which is not a field of a material. ${suggest(field, Object.keys(FIELDS))}`)
      continue
    }
    const text = valueKey(FIELDS[field], value)
    if (text === undefined) {
      report(`material.${field} ${describe(value)}. Give ${WANTED[FIELDS[field]]}.`)
      continue
    }
    key += `${field}=${text} `
    description[field] = value
  }
  return { key, description }
}
