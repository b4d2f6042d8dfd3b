import { Session } from 'node:inspector/promises'
import { setFlagsFromString } from 'node:v8'

/** V8's boxed fractions and its notes of property look-ups take up to this many bytes. Closures, iterators and vectors take more. */
const V8_OWN = 32
const OURS = /\/((src|hooks|components|examples)\/.*)/

/** V8's compilers remove some objects, lay others to their callers and make their own. Without them every run is alike. */
export async function stopCompilers(): Promise<void> {
  for (const flag of ['opt', 'maglev', 'sparkplug', 'lazy-feedback-allocation', 'flush-bytecode'])
    setFlagsFromString(`--no-${flag}`)
  const session = new Session()
  session.connect()
  // This throws away all that has been optimised so far.
  await session.post('Profiler.enable')
  await session.post('Profiler.startPreciseCoverage', { callCount: true })
  await session.post('Profiler.stopPreciseCoverage')
  session.disconnect()
}

/** Whose a function is, by its script: a name for one of ours, and nothing for a library's. */
type Namer = (url: string, functionName: string) => string | undefined

const inSource: Namer = (url, functionName) => {
  const file = url.includes('node_modules') ? undefined : OURS.exec(url)?.[1]
  return file && `${file} ${functionName}`
}

/** All that `work` allocates, collected or not. `maker` is the function of ours that was running, with whatever V8 has inlined in it. */
export async function allocationsOf(work: () => void, name = inSource): Promise<{ size: number; maker?: string }[]> {
  const session = new Session()
  session.connect()
  const collected = { includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true }
  await session.post('HeapProfiler.startSampling', { samplingInterval: 1, ...collected })
  work()
  const { profile } = await session.post('HeapProfiler.stopSampling')
  session.disconnect()
  const makers = new Map<number, string | undefined>()
  const visit = ({ id, callFrame: { url, functionName }, children }, caller?: string) => {
    // The profiler's own messages are not the work's.
    if (url.startsWith('node:inspector')) return
    // The language's own functions have no file, and count for their caller.
    makers.set(id, url ? name(url, functionName) : caller)
    for (const child of children) visit(child, makers.get(id))
  }
  visit(profile.head)
  return profile.samples
    .filter(({ nodeId }) => makers.has(nodeId))
    .map(({ nodeId, size }) => ({ size, maker: makers.get(nodeId) }))
}

/** The bytes of every object that `work` makes, by the function of ours that made it. A library's own are left out. */
export async function objectsMadeBy(work: () => void): Promise<Record<string, number>> {
  const bytes: Record<string, number> = {}
  for (const { maker, size } of await allocationsOf(work))
    if (maker && size > V8_OWN) bytes[maker] = (bytes[maker] ?? 0) + size
  return bytes
}
