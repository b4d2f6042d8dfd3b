import { MagnifyingGlassIcon } from '@radix-ui/react-icons'
import { useCallback, useState, type ReactElement } from 'react'
import type { Object3D } from 'three'
import { findLeaks } from '../../src/diagnostics/leaks.js'
import { Button, Tabs, ToolRoot } from '../ui/index.js'
import type { Controls } from './controls.js'
import { Edge, roomFor } from './edge.js'
import { FrameTab } from './frame-tab.js'
import { Header } from './header.js'
import { LogTab } from './log-tab.js'
import { MemoryTab } from './memory-tab.js'
import { OverlaysTab } from './overlays-tab.js'
import { ReplayTab } from './replay-tab.js'
import { SceneTab, type SceneView } from './scene-tab.js'
import { TABS, type InspectorTab, type Settings } from './settings.js'
import { INSPECTOR_CSS } from './styles.js'
import { TasksTab } from './tasks-tab.js'
import { useDock } from './use-dock.js'
import { BeatContext, useBeat, useSample } from './use-sample.js'
import { useToggleKey } from './use-toggle-key.js'

interface PanelProps {
  controls: Controls
  canvas: HTMLCanvasElement
  host: HTMLElement
  settings: Settings
}

/** State that the user can change, and that follows a prop whenever that changes. */
function useFollowing<T>(prop: T): [T, (value: T) => void] {
  const [state, setState] = useState({ prop, value: prop })
  if (state.prop !== prop) setState({ prop, value: prop })
  return [state.value, (value) => setState({ prop, value })]
}

const badge = (value: number, tone: string): ReactElement | false =>
  value > 0 && <span className={`fl-badge ${tone}`}>{value > 99 ? '99+' : value}</span>

export function Panel({ controls, canvas, host, settings }: PanelProps): ReactElement {
  const { side, dock, toggleKey } = settings
  const beat = useBeat(controls)
  const [open, setOpen] = useFollowing(settings.open)
  const [tab, setTab] = useFollowing(settings.tab)
  const [width, setWidth] = useFollowing(settings.width)

  const room = roomFor(width)
  useDock(controls.engine, canvas, host, side, open && dock ? room : undefined)

  const toggle = (): void => {
    if (host.matches(':focus-within')) canvas.focus({ preventScroll: true })
    setOpen(!open)
  }
  useToggleKey(toggleKey, canvas, host, toggle)

  const shortcut = toggleKey === 'Backquote' ? '`' : toggleKey?.replace(/^(Key|Digit)/, '')
  const errors = controls.engine.log.entries.filter(({ level }) => level === 'error').length
  return (
    <ToolRoot
      css={INSPECTOR_CSS}
      role="complementary"
      aria-label="Inspector"
      tabIndex={-1}
      className={open ? 'fl-inspector' : 'fl-inspector-button'}
      style={{ [side]: open ? 0 : 8, width: open ? room : undefined }}
    >
      {open ? (
        <BeatContext value={beat}>
          <Header controls={controls} side={side} shortcut={shortcut} onCollapse={toggle} />
          <Pages controls={controls} tab={tab} onTab={setTab} errors={errors} />
          <Edge side={side} width={width} host={host} onResize={setWidth} />
        </BeatContext>
      ) : (
        <Button variant="ghost" icon={<MagnifyingGlassIcon />} tooltip="Open" shortcut={shortcut} onClick={toggle}>
          Inspector
          {badge(errors, 'fl-bad')}
        </Button>
      )}
    </ToolRoot>
  )
}

interface PagesProps {
  controls: Controls
  tab: InspectorTab
  onTab: (tab: InspectorTab) => void
  errors: number
}

function Pages({ controls, tab, onTab, errors }: PagesProps): ReactElement {
  const { engine, deck } = controls
  const [view, setView] = useState<SceneView>({ search: '' })
  const leaks = useSample(useCallback(() => findLeaks(engine), [engine]))
  const show = (objects: readonly Object3D[], label: string): void => {
    const ids = objects.map(({ id }) => id)
    setView(ids.length === 1 ? { search: '', selected: ids[0] } : { search: '', only: { label, ids: new Set(ids) } })
    onTab('scene')
  }
  const badges: Partial<Record<InspectorTab, ReactElement | false>> = {
    memory: badge(leaks.length, 'fl-warn'),
    log: badge(errors, 'fl-bad'),
    replay: deck.since !== undefined && <span className="fl-dot fl-bad" />,
  }
  const tabs = TABS.map((id) => ({ id, label: id[0].toUpperCase() + id.slice(1), badge: badges[id] }))
  return (
    <Tabs label="Views" tabs={tabs} value={tab} onChange={onTab}>
      {tab === 'scene' && <SceneTab controls={controls} view={view} onView={setView} />}
      {tab === 'tasks' && <TasksTab controls={controls} />}
      {tab === 'frame' && <FrameTab controls={controls} onShow={show} />}
      {tab === 'memory' && <MemoryTab engine={engine} leaks={leaks} onShow={show} />}
      {tab === 'overlays' && <OverlaysTab controls={controls} />}
      {tab === 'log' && <LogTab engine={engine} />}
      {tab === 'replay' && <ReplayTab controls={controls} />}
    </Tabs>
  )
}
