import { useEngine } from '../../hooks/use-engine.js'
import { useLifetime } from '../../hooks/use-lifetime.js'
import { Profiler, type ProfilerOptions } from '../../src/diagnostics/profiler.js'

/** The game's profiler, which measures for as long as the component is mounted. */
export function useProfiler({ timeline }: ProfilerOptions = {}): Profiler {
  const profiler = useEngine().system(Profiler)
  useLifetime(() => profiler.start({ timeline }), [profiler, timeline])
  return profiler
}
