import type { QualityOptions, QualityPreset } from './quality.js'

/** The `quality` prop as it was given. The presets and the rules come with the code that reads it. */
export class AskedQuality {
  prop: QualityPreset | QualityOptions | undefined
}
