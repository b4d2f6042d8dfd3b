import { ReloadIcon } from '@radix-ui/react-icons'
import type { ReactElement } from 'react'
import { printable } from '../../src/formats/printable.js'
import type { Stats } from '../../src/kernel/stats.js'
import { IconButton, Section, Spacer } from '../ui/index.js'
import type { Controls } from './controls.js'
import { bytes, count, millis } from './format.js'
import { FrameGraph, RECENT } from './frame-graph.js'
import { Unbatched, type Show } from './unbatched.js'

const COUNTS: [keyof Stats, string][] = [
  ['drawCalls', 'Draw calls'],
  ['triangles', 'Triangles'],
  ['lights', 'Lights'],
  ['shadowRedraws', 'Shadow redraws'],
  ['actors', 'Actors'],
  ['batches', 'Batches'],
  ['programs', 'Shaders'],
  ['shadows', 'Shadows'],
]
/** The report has the rest. */
const MOST_RANKED = 8

function Ranking({ rows }: { rows: [name: string, note: string, ms: number][] }): ReactElement {
  if (rows.length === 0) return <p className="fl-dim">None yet.</p>
  return (
    <ol className="fl-ranking">
      {rows.slice(0, MOST_RANKED).map(([name, note, ms], index) => (
        <li key={index} title={`${name}: ${note}`}>
          <span className="fl-clip">{printable(name)}</span>
          <span className="fl-clip fl-dim">{printable(note)}</span>
          <span>{millis(ms)} ms</span>
        </li>
      ))}
    </ol>
  )
}

const Loads = ({ profiler }: Pick<Controls, 'profiler'>): ReactElement => (
  <Ranking rows={profiler.loads().map((load) => [load.url, load.failed ? 'failed' : bytes(load.bytes), load.ms])} />
)

const Compiles = ({ profiler }: Pick<Controls, 'profiler'>): ReactElement => (
  <Ranking rows={profiler.compiles().map((one) => [one.material, one.object, one.ms + one.backgroundMs])} />
)

export function FrameTab({ controls, onShow }: { controls: Controls; onShow: Show }): ReactElement {
  const { engine, profiler } = controls
  const { history, worstFrames } = profiler
  const interval = history.mean('interval', RECENT)
  return (
    <div className="fl-scroll">
      <div className="fl-frame">
        <p className="fl-headline">
          <b>{millis(history.mean('total', RECENT))} ms</b>
          <span className="fl-dim fl-clip">a frame on the main thread</span>
          <Spacer />
          <b>{interval > 0 ? Math.round(1000 / interval) : 0}</b>
          <span className="fl-dim">fps</span>
        </p>
        <FrameGraph history={history} />
        <dl className="fl-tiles">
          {COUNTS.map(([stat, label]) => (
            <div key={stat}>
              <dt className="fl-dim fl-clip">{label}</dt>
              <dd>{count(engine.stats[stat])}</dd>
            </div>
          ))}
        </dl>
      </div>
      <Section title="Not batched">
        <Unbatched engine={engine} onShow={onShow} />
      </Section>
      <Section
        title="Worst frames"
        aside={
          <IconButton
            label="Measure afresh"
            icon={<ReloadIcon />}
            onClick={() => controls.act(() => profiler.reset())}
          />
        }
      >
        <Ranking
          rows={worstFrames.map(({ tick, causes, ms }) => [
            `Tick ${count(tick)}`,
            causes.map((cause) => `${cause.name} ${millis(cause.ms)}`).join(', '),
            ms,
          ])}
        />
      </Section>
      <Section title="Slowest loads" defaultOpen={false}>
        <Loads profiler={profiler} />
      </Section>
      <Section title="Slowest shader compiles" defaultOpen={false}>
        <Compiles profiler={profiler} />
      </Section>
    </div>
  )
}
