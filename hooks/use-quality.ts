import { useStore } from '@react-three/fiber'
import { useInsertionEffect, useLayoutEffect } from 'react'
import { Download } from '../src/kernel/download.js'
import type { Engine } from '../src/kernel/engine.js'
import { AskedQuality } from '../src/render/asked-quality.js'
import type * as Code from './apply-quality.js'

class QualityCode extends Download<typeof Code> {
  constructor(engine: Engine) {
    super(engine, 'limits on the resolution', () => import('./apply-quality.js'))
  }
}

/** Applies the `quality` prop. */
export function useQuality(engine: Engine, prop: AskedQuality['prop']): void {
  const store = useStore()
  const key = prop !== undefined && `${JSON.stringify(prop)}`
  // Before the scene's own effects, so that nothing is first made at another size.
  useInsertionEffect(() => void (engine.system(AskedQuality).prop = prop))
  useLayoutEffect(
    () => (key ? engine.system(QualityCode).use((code) => code.applyQuality(engine, store)) : undefined),
    [engine, store, key],
  )
}
