import {
  DoubleArrowLeftIcon,
  DoubleArrowRightIcon,
  DownloadIcon,
  PauseIcon,
  PlayIcon,
  TrackNextIcon,
} from '@radix-ui/react-icons'
import type { ReactElement } from 'react'
import { saveReport } from '../../src/diagnostics/report/save-report.js'
import { Divider, IconButton, Menu, Spacer, Toolbar } from '../ui/index.js'
import type { Controls } from './controls.js'
import { count, decimal } from './format.js'

const TIME_SCALES = [0.1, 0.25, 0.5, 1, 2, 4]

interface HeaderProps {
  controls: Controls
  side: 'left' | 'right'
  shortcut: string | undefined
  onCollapse: () => void
}

/** The clock's controls, which every tab has above it. */
export function Header({ controls, side, shortcut, onCollapse }: HeaderProps): ReactElement {
  const { engine } = controls
  const { paused, timeScale } = engine
  return (
    <Toolbar label="Game">
      <h2 className="fl-inspector-title">Inspector</h2>
      <Divider />
      <IconButton
        label={paused ? 'Resume' : 'Pause'}
        icon={paused ? <PlayIcon /> : <PauseIcon />}
        variant={paused ? 'primary' : 'ghost'}
        onClick={() => (engine.paused ? controls.resume() : controls.pause())}
      />
      <IconButton
        label="Step"
        tooltip="Step one tick, or ten with Shift"
        icon={<TrackNextIcon />}
        onClick={(event) => controls.step(event.shiftKey ? 10 : 1)}
      />
      <Menu
        label="Time scale"
        tooltip="Time scale"
        className={timeScale === 1 ? '' : 'fl-warn'}
        items={TIME_SCALES.map((scale) => ({
          label: `${scale}×`,
          checked: scale === timeScale,
          onSelect: () => controls.setTimeScale(scale),
        }))}
      >
        {decimal(timeScale)}×
      </Menu>
      <span className="fl-dim fl-clip">Tick {count(engine.tick)}</span>
      <Spacer />
      <Menu
        label="Report"
        icon={<DownloadIcon />}
        items={[
          { label: 'Download as a page', onSelect: () => saveReport(engine, 'footlight-report.html') },
          { label: 'Download as JSON', onSelect: () => saveReport(engine, 'footlight-report.json') },
        ]}
      />
      <IconButton
        label="Collapse"
        shortcut={shortcut}
        icon={side === 'left' ? <DoubleArrowLeftIcon /> : <DoubleArrowRightIcon />}
        onClick={onCollapse}
      />
    </Toolbar>
  )
}
