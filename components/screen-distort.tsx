import { useLayoutEffect, useMemo } from 'react'
import { useEngine } from '../hooks/use-engine.js'
import { useLifetime } from '../hooks/use-lifetime.js'
import { ScreenPass } from '../src/effects/distortion/screen-pass.js'
import type { ScreenDistortOptions } from '../src/effects/distortion/screen-shader.js'

export type ScreenDistortProps = ScreenDistortOptions

/** Draws the game's shock waves, heat hazes and blur, and GLSL of your own. While there are none it draws nothing. */
export function ScreenDistort(props: ScreenDistortProps): null {
  const engine = useEngine()
  const pass = useMemo(() => new ScreenPass(engine), [engine])
  useLayoutEffect(() => pass.configure(props))
  useLifetime(() => pass.start(), [pass])
  return null
}
