import type { Engine } from '../../kernel/engine.js'
import type { LogLevel } from '../../kernel/log.js'
import type { Stats } from '../../kernel/stats.js'
import type { CompileTiming, LoadTiming, Section } from '../../kernel/timings.js'
import type { HeapTotals } from '../../memory/heap.js'
import { SECTIONS, SERIES, type FrameHistory, type Series } from '../frame-history.js'
import type { WorstFrame } from '../frame-meter.js'
import { findLeaks, type Leak } from '../leaks.js'
import { Profiler } from '../profiler.js'
import type { TaskTiming } from '../task-times.js'

/** Where a game's time and memory have gone. It is JSON data, with times in milliseconds: see docs/logging.md. */
export interface Report {
  version: 1
  /** When it was made, in ISO 8601. */
  created: string
  tick: number
  stats: Stats
  frames: {
    /** All the frames that were measured. The other members describe the latest 600. */
    count: number
    meanMs: number
    medianMs: number
    p95Ms: number
    p99Ms: number
    /** The mean of each section. */
    sections: Record<Section, number>
    /** Each figure of each frame, oldest first. */
    history: Record<Series, number[]>
  }
  worstFrames: WorstFrame[]
  tasks: TaskTiming[]
  loads: LoadTiming[]
  compiles: CompileTiming[]
  heaps: ({ name: string } & HeapTotals)[]
  leaks: Omit<Leak, 'task' | 'object'>[]
  /** The warnings and errors that the log still has, with repeats counted. */
  problems: { level: LogLevel; message: string; tick: number; count: number }[]
}

function each<Key extends string, T>(keys: readonly Key[], value: (key: Key) => T): Record<Key, T> {
  return Object.fromEntries(keys.map((key) => [key, value(key)])) as Record<Key, T>
}

function describeFrames(history: FrameHistory): Report['frames'] {
  return {
    count: history.count,
    meanMs: history.mean('total'),
    medianMs: history.percentile('total', 0.5),
    p95Ms: history.percentile('total', 0.95),
    p99Ms: history.percentile('total', 0.99),
    sections: each(SECTIONS, (section) => history.mean(section)),
    history: each(SERIES, (series) => Array.from({ length: history.length }, (_, index) => history.at(series, index))),
  }
}

function problemsOf({ log }: Engine): Report['problems'] {
  const problems = new Map<string, Report['problems'][number]>()
  for (const { level, message, tick } of log.entries) {
    if (level !== 'warn' && level !== 'error') continue
    const key = `${level} ${message}`
    const problem = problems.get(key) ?? { level, message, tick, count: 0 }
    problem.count++
    problems.set(key, problem)
  }
  return [...problems.values()]
}

/** No clock is finer than a microsecond. */
const rounded = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Math.round(value * 1000) / 1000 : value

/** Ranks a game's loads, compiles, tasks and frames. Tasks and frames are those that its profiler has measured. */
export function createReport(engine: Engine): Report {
  const profiler = engine.system(Profiler)
  const { heaps, tick, stats } = engine
  const report: Report = {
    version: 1,
    created: new Date().toISOString(),
    tick,
    stats,
    frames: describeFrames(profiler.history),
    worstFrames: [...profiler.worstFrames],
    tasks: profiler.tasks(),
    loads: profiler.loads(),
    compiles: profiler.compiles(),
    heaps: heaps.names.map((name) => ({ name, ...heaps.get(name)!.totals })).toSorted((a, b) => b.bytes - a.bytes),
    leaks: findLeaks(engine).map((leak) => ({ ...leak, task: undefined, object: undefined })),
    problems: problemsOf(engine),
  }
  return JSON.parse(JSON.stringify(report, rounded)) as Report
}
