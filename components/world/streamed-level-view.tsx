import { createElement, Fragment, memo, useContext, useMemo, useSyncExternalStore } from 'react'
import type { NamedExoticComponent, ReactElement, ReactNode } from 'react'
import { ScopeContext } from '../../hooks/scope-context.js'
import { measures, type Slice } from '../../src/level/streaming/slices.js'
import type { StreamedLevel } from '../../src/level/streaming/streamed-level.js'
import { elementOf, placed, type FindComponent } from '../level/elements.js'
import { LevelShell, OriginMark } from '../level/shell.js'
import { KitContext, type Kit } from '../level/use-kit.js'
import { MeasuringGroup } from './measuring-group.js'
import { Swept } from './swept.js'

interface ViewProps {
  level: StreamedLevel
  kit: Kit
  around: readonly string[]
}

/** Makes the elements of a level's first slices. It keeps each, so that React passes over those that are there already. */
function createSlicer(find: FindComponent): (slices: readonly Slice[], shown: number) => ReactNode {
  const made = new Map<Slice, ReactElement>()
  function element(slice: Slice, shown: number): ReactElement {
    const whole = 'nodes' in slice || shown >= slice.end
    if (!whole) return group(slice, shown)
    if (!made.has(slice))
      made.set(
        slice,
        'nodes' in slice ? <Swept>{slice.nodes.map((node) => elementOf(node, find))}</Swept> : group(slice, shown),
      )
    return made.get(slice)!
  }
  function group({ group: node, inner, end }: Extract<Slice, { group: unknown }>, shown: number): ReactElement {
    const children = first(inner, shown)
    const component = find(node.type)!
    if (!measures(node))
      return placed(node, createElement(component as typeof Fragment, { ...node.props, key: node.id }, children))
    return placed(
      node,
      <MeasuringGroup key={node.id} component={component} props={node.props} whole={shown >= end}>
        {children}
      </MeasuringGroup>,
    )
  }
  // Slices have no keys: those would become part of the identities by which a save knows their nodes.
  function first(slices: readonly Slice[], shown: number): ReactElement {
    const mounted = slices.filter(({ index }) => index < shown)
    return createElement(Fragment, null, null, ...mounted.map((slice) => element(slice, shown)))
  }
  return first
}

/** It alone renders again for each slice. `outer` is the scope that the level is in. */
function Slices({ level, kit, outer }: Omit<ViewProps, 'around'> & { outer: string }): ReactElement {
  const shown = useSyncExternalStore(level.subscribe, () => level.shown)
  const first = useMemo(() => createSlicer(kit.find), [kit])
  return (
    <>
      <OriginMark />
      {first(level.slicing?.slices ?? [], shown)}
      <ScopeContext value={outer}>
        <OriginMark />
      </ScopeContext>
    </>
  )
}

function Mounted({ level, kit, around }: ViewProps): ReactElement {
  const { entry, url } = level
  const outer = useContext(ScopeContext)
  const context = useMemo(() => ({ kit, around: [...around, url] }), [kit, around, url])
  return (
    <Swept>
      <LevelShell name={entry.name} position={entry.position} onError={level.crashed} onWaiting={level.setSuspended}>
        <KitContext value={context}>
          <Slices level={level} kit={kit} outer={outer} />
        </KitContext>
      </LevelShell>
    </Swept>
  )
}

function View(props: ViewProps): ReactElement | null {
  const { level } = props
  return useSyncExternalStore(level.subscribe, () => level.shown > 0) ? <Mounted {...props} /> : null
}

/** As much of a level as has been let in. */
export const StreamedLevelView: NamedExoticComponent<ViewProps> = memo(View)
