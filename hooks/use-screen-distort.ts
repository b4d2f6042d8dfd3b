import { Distortion, type ScreenDistortion } from '../src/effects/distortion/distortion.js'
import { useEngine } from './use-engine.js'

/** Sends shock waves and blurs the picture, from anywhere in a game that has a `<ScreenDistort>`. */
export function useScreenDistort(): ScreenDistortion {
  return useEngine().system(Distortion)
}
