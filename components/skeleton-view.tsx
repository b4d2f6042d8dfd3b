import { useInsertionEffect, useState, type ReactElement } from 'react'
import { useEngine } from '../hooks/use-engine.js'
import { useLifetime } from '../hooks/use-lifetime.js'
import { SkeletonDrawing, type SkeletonViewProps } from '../src/animation/skeleton-view.js'
import { reportTo } from '../src/scene/prop-rules.js'

/** Draws each bone of the `<Actor>` that it is in as a pyramid, from its joint to its tip. */
export function SkeletonView({ color, width, xray }: SkeletonViewProps): ReactElement {
  const engine = useEngine()
  const [drawing] = useState(() => new SkeletonDrawing())
  useInsertionEffect(
    () => drawing.configure({ color, width, xray }, reportTo(engine.log, '<SkeletonView>')),
    [drawing, engine, color, width, xray],
  )
  useLifetime(() => drawing.mount(engine), [drawing, engine])
  return <primitive object={drawing} />
}
