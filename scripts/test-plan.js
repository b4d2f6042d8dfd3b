import { parseArgs } from 'node:util'

export const STAGES = ['format', 'lint', 'types', 'imports', 'unit', 'browser']

/** Reads the arguments of `npm test`. Throws on one that it does not know. */
export function planTests(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { shard: { type: 'string' }, grep: { type: 'string' }, update: { type: 'boolean' } },
  })
  const unknown = positionals.find((name) => !STAGES.includes(name))
  if (unknown) throw new Error(`There is no stage "${unknown}". The stages are ${STAGES.join(', ')}.`)
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(values.shard ?? '1/1')?.map(Number) ?? []
  if (!(index >= 1 && index <= count)) throw new Error(`--shard is "${values.shard}". Write it like --shard=2/3.`)
  // What cannot be split runs on the first shard alone.
  const defaults = index === 1 ? STAGES : ['unit', 'browser']
  return { ...values, stages: positionals.length > 0 ? STAGES.filter((name) => positionals.includes(name)) : defaults }
}

/** A stage's totals. One that broke before or between its tests still counts as a failure. */
export function tally(ok, { passed, failed } = { passed: ok ? 1 : 0, failed: 0 }) {
  return { passed, failed: ok ? failed : Math.max(failed, 1) }
}
