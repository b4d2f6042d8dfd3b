import { describe } from '../formats/describe.js'
import { suggest } from '../formats/near-names.js'
import type { Engine } from '../kernel/engine.js'
import { flag, oneOf, rule, whole, within, type Rule } from '../scene/prop-rules.js'
import { AskedQuality } from './asked-quality.js'

const PRESET_NAMES = ['low', 'medium', 'high'] as const
/** Each has half the side of the one before. */
export const ATLAS_SIZES = ['full', 'half', 'quarter'] as const

export type QualityPreset = (typeof PRESET_NAMES)[number]

export interface QualityOptions {
  /** Where the options that are left out come from. Default `high`. */
  preset?: QualityPreset
  /** The most pixels drawn along one CSS pixel. It only ever lowers the Canvas's `dpr`. Default no limit. */
  maxPixelRatio?: number
  /** Lowers the resolution while frames are slow, and raises it when they are not. Default false. */
  adaptive?: boolean
  /** The frames per second that `adaptive` aims for. Default 60. */
  targetFrameRate?: number
  /** The side of the atlas that omni lights, spots and projectors share for their shadows. Default `full`. */
  shadowAtlas?: (typeof ATLAS_SIZES)[number]
  /** The most lights with a shadow in the atlas, up to 128. A half atlas holds 32, and a quarter 8. Default 128. */
  maxShadows?: number
  /** The most shadow faces that are drawn in a frame, from 6 up. An omni light has six. Default 36. */
  shadowFaces?: number
  /** The side of each of the sun's two cascades in texels, from 256 to 4096. Default 1536. */
  sunShadowSize?: number
  /** The largest side of a reflection's cube map in pixels, from 16 to 2048. Default 2048. */
  maxReflectionSize?: number
  /** The most reflection faces that are drawn again in a frame. At 0 each map is drawn once. Default 2. */
  reflectionFaces?: number
}

export type QualitySettings = Readonly<Required<Omit<QualityOptions, 'preset'>>>

const PRESETS: Record<QualityPreset, QualitySettings> = {
  low: {
    maxPixelRatio: 1,
    adaptive: true,
    targetFrameRate: 30,
    shadowAtlas: 'quarter',
    maxShadows: 4,
    shadowFaces: 12,
    sunShadowSize: 512,
    maxReflectionSize: 64,
    reflectionFaces: 1,
  },
  medium: {
    maxPixelRatio: 1.5,
    adaptive: true,
    targetFrameRate: 60,
    shadowAtlas: 'half',
    maxShadows: 16,
    shadowFaces: 18,
    sunShadowSize: 1024,
    maxReflectionSize: 128,
    reflectionFaces: 1,
  },
  high: {
    maxPixelRatio: Infinity,
    adaptive: false,
    targetFrameRate: 60,
    shadowAtlas: 'full',
    maxShadows: 128,
    shadowFaces: 36,
    sunShadowSize: 1536,
    maxReflectionSize: 2048,
    reflectionFaces: 2,
  },
}

const RULES: Record<keyof QualityOptions, Rule> = {
  preset: oneOf('high', PRESET_NAMES),
  maxPixelRatio: rule(null, 'a number of 0.1 or more', (value) => within(value, 0.1, Infinity)),
  adaptive: flag(),
  targetFrameRate: whole(null, 15, 500),
  shadowAtlas: oneOf('full', ATLAS_SIZES),
  maxShadows: whole(null, 0, 128),
  shadowFaces: whole(null, 6, 768),
  sunShadowSize: whole(null, 256, 4096),
  maxReflectionSize: whole(null, 16, 2048),
  reflectionFaces: whole(null, 0, 768),
}

/** Reads the `quality` prop. A bad option gives a fault, and the preset's is used. */
export function readQuality(prop?: QualityPreset | QualityOptions): { settings: QualitySettings; faults: string[] } {
  const isObject = typeof prop === 'object' && !Array.isArray(prop)
  const good: QualityOptions = {}
  const faults: string[] = []
  for (const [key, value] of Object.entries((isObject ? prop : { preset: prop }) ?? {})) {
    if (value === undefined) continue
    const each = Object.hasOwn(RULES, key) ? RULES[key as keyof QualityOptions] : undefined
    if (!each) faults.push(`quality has no option ${describe(key)}. ${suggest(key, Object.keys(RULES))}`)
    else if (each.read(value) !== undefined) Object.assign(good, { [key]: value })
    else faults.push(`quality${isObject ? `.${key}` : ''} is ${describe(value)}. ${each.advice(value)}`)
  }
  const { preset = 'high', ...options } = good
  return { settings: { ...PRESETS[preset], ...options }, faults }
}

/** How much the picture may cost. Whatever draws reads it in each frame, and no tick reads it at all. */
export class Quality {
  private readonly asked: AskedQuality
  private prop: AskedQuality['prop']
  private read = PRESETS.high

  constructor(engine: Engine) {
    this.asked = engine.system(AskedQuality)
  }

  get settings(): QualitySettings {
    if (this.prop !== this.asked.prop) {
      this.prop = this.asked.prop
      this.read = readQuality(this.prop).settings
    }
    return this.read
  }
}
