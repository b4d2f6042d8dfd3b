import { useLayoutEffect, useRef, useState, type ComponentType, type ReactElement, type ReactNode } from 'react'
import { Awaited } from '../../src/scene/awaited.js'
import type { AnyComponent } from '../level/built-in.js'

interface MeasuringGroupProps {
  component: AnyComponent
  props: Record<string, unknown>
  /** Whether all its children are there. */
  whole: boolean
  children: ReactNode
}

/** A `<Lightmap>` or a `<NavMesh>` whose children come and go a few at a time. It measures them only when all are there. */
export function MeasuringGroup({ component, props, whole, children }: MeasuringGroupProps): ReactElement {
  const [awaited] = useState(() => new Awaited())
  const ref = useRef<{ bake?(): void }>(null)
  const wasWhole = useRef(whole)
  useLayoutEffect(() => {
    // A lightmap that loses an actor complains, unless it is waiting to bake again. It is gone before that can begin.
    if (wasWhole.current && !whole) ref.current?.bake?.()
    wasWhole.current = whole
  }, [whole])
  const Group = component as ComponentType<{ ref: unknown; children: ReactNode }>
  return (
    <Group {...props} ref={ref}>
      {children}
      {!whole && <primitive object={awaited} />}
    </Group>
  )
}
