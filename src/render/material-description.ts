import type { ColorRepresentation, Material, Texture } from 'three'
import { hint } from '../formats/hint.js'
import { isTexture } from '../memory/sizes.js'
import { finite, flag, readProp, rule, tint, type Report, type Rule } from '../scene/prop-rules.js'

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
  /** From 0, a mirror, to 1, chalk. Default 0.7, or 0.45 with a specular map, or 1 with a roughness map. */
  roughness?: number
  /** Multiplies `roughness` by its green channel. */
  roughnessMap?: TextureSource
  /** 1 for bare metal. Default 0. */
  metalness?: number
  /** The colour that it shows with no light. Default black, or white with an emissive map. */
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

/** With no fallback, a bad colour is absent, and so leaves a model's own as it is. */
const color = { ...tint(), fallback: undefined }
const number = finite()
const tiling = rule(undefined, 'a number, or two', (value) =>
  Array.isArray(value) ? value.length === 2 && value.every(Number.isFinite) : Number.isFinite(value),
)

export const image: Rule = rule(undefined, 'a URL or a Texture', (value) =>
  typeof value === 'string' ? value !== '' : isTexture(value),
)

const RULES: Record<keyof MaterialDescription, Rule> = {
  color,
  map: image,
  normalMap: image,
  normalScale: number,
  specularMap: image,
  specular: number,
  roughness: number,
  roughnessMap: image,
  metalness: number,
  emissive: color,
  emissiveIntensity: number,
  emissiveMap: image,
  opacity: number,
  alphaTest: number,
  doubleSided: flag(),
  tiling,
  normalTiling: tiling,
}

/** A text that equal values share. A tiling of 2 is that of `[2, 2]`. */
function keyOf(value: unknown): string {
  if (isTexture(value)) return value.uuid
  if (typeof value === 'string') return JSON.stringify(value)
  const given = value as Iterable<number> | number | boolean
  return (typeof given === 'object' ? [...given] : [given, given]).join()
}

export function isMaterial(value: unknown): value is Material {
  return (value as Partial<Material> | null | undefined)?.isMaterial === true
}

/** A description without the fields that are wrong, which it reports, and a key that equal descriptions share. */
export class Described {
  key = ''
  readonly description: MaterialDescription = {}

  constructor(given: MaterialDescription, report: Report) {
    for (const field of Object.keys(given).toSorted() as (keyof MaterialDescription)[]) {
      if (given[field] === undefined || given[field] === null) continue
      if (!Object.hasOwn(RULES, field)) {
        report(`material.${field}, which is not a field of a material. ${hint(field, Object.keys(RULES))}`)
        continue
      }
      const value = readProp(`material.${field}`, given[field], RULES[field], report)
      if (value === undefined) continue
      this.key += `${field}=${keyOf(value)} `
      ;(this.description as Record<string, unknown>)[field] = value
    }
  }
}
