import { useLayoutEffect, useMemo, type ReactElement, type Ref } from 'react'
import { useEngine } from '../hooks/use-engine.js'
import { useLifetime } from '../hooks/use-lifetime.js'
import { ScreenDistortEffect } from '../src/effects/distortion/effect.js'
import type { ScreenDistortOptions } from '../src/effects/distortion/screen-shader.js'

export interface ScreenDistortProps extends ScreenDistortOptions {
  /** The Effect. */
  ref?: Ref<ScreenDistortEffect>
}

/** `<ScreenDistort>` as a child of `@react-three/postprocessing`'s `<EffectComposer>`. */
export function ScreenDistort({ ref, ...options }: ScreenDistortProps): ReactElement {
  const engine = useEngine()
  const effect = useMemo(() => new ScreenDistortEffect(engine), [engine])
  useLayoutEffect(() => effect.configure(options))
  useLifetime(() => () => effect.dispose(), [effect])
  return <primitive object={effect} ref={ref} />
}
