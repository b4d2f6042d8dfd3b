import { useStore } from '@react-three/fiber'
import { useInsertionEffect, useLayoutEffect } from 'react'
import { Download } from '../src/kernel/download.js'
import type { Engine } from '../src/kernel/engine.js'
import { Quality, readQuality, type QualityOptions, type QualityPreset } from '../src/render/quality.js'
import type * as Code from './limit-pixel-ratio.js'

class LimitCode extends Download<typeof Code> {
  constructor(engine: Engine) {
    super(engine, 'limits on the resolution', () => import('./limit-pixel-ratio.js'))
  }
}

/** Applies the `quality` prop. */
export function useQuality(engine: Engine, prop: QualityPreset | QualityOptions | undefined): void {
  const store = useStore()
  const { settings, faults } = readQuality(prop)
  const { maxPixelRatio, adaptive, targetFrameRate } = settings
  const frameRate = adaptive ? targetFrameRate : 0
  // Before the scene's own effects, so that nothing is first made at another size.
  useInsertionEffect(() => void (engine.system(Quality).settings = settings))
  useLayoutEffect(() => {
    for (const fault of faults) engine.log.once('error', fault)
  })
  useLayoutEffect(() => {
    if (maxPixelRatio === Infinity && frameRate === 0) return undefined
    return engine.system(LimitCode).use((code) => code.limitPixelRatio(engine, store, maxPixelRatio, frameRate))
  }, [engine, store, maxPixelRatio, frameRate])
}
