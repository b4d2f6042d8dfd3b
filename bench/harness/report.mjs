import { median } from './measure.mjs'

const HEADINGS = {
  frame: 'frame, ms',
  js: 'JS, ms',
  drawCalls: 'draw calls',
  memory: 'memory, MB',
  cpu: 'CPU, ms',
  worst: 'worst, ms',
  hitch: 'of limit',
  hitches: 'hitches',
  byCollector: 'by GC',
  worstOwn: 'less GC, ms',
  wallWorst: 'wall worst',
  wallHitches: 'wall over',
  late: 'late',
  growth: 'growth, MB',
  download: 'gzip, KB',
}

const round = (value) => (value === undefined ? '' : Number(value.toPrecision(3)))

/** Prints a scene's medians and its checks, and returns them with the samples. */
export function report(scene, samples) {
  const medians = {}
  for (const [name, list] of samples) {
    const metrics = Object.keys(HEADINGS).filter((metric) => list[0][metric] !== undefined)
    medians[name] = Object.fromEntries(metrics.map((metric) => [metric, median(list.map((sample) => sample[metric]))]))
  }
  const { device } = [...samples.values()][0][0]
  const shown = Object.keys(HEADINGS).filter((metric) => Object.values(medians).some((row) => metric in row))
  console.log(`\n${scene.id} on ${device}`)
  console.log(`  ${''.padEnd(24)}${shown.map((metric) => HEADINGS[metric].padStart(12)).join('')}`)
  for (const [name, row] of Object.entries(medians)) {
    console.log(`  ${name.padEnd(24)}${shown.map((metric) => String(round(row[metric])).padStart(12)).join('')}`)
  }

  const checks = []
  for (const check of scene.checks ?? []) {
    const { metric, of = 'Footlight', over, minus, floor, target } = check
    if (!samples.has(of) || [over, minus].some((peer) => peer && !samples.has(peer))) continue
    // Dividing within each round cancels the machine's drift from one round to the next.
    const at = (name, i) => samples.get(name)[i][metric]
    const value = median(
      samples.get(of).map((_, i) => (at(of, i) - (minus ? at(minus, i) : 0)) / (over ? at(over, i) : 1)),
    )
    const verdict = judge(value, check)
    const limits = Object.entries({ floor, target }).filter(([, limit]) => limit !== undefined)
    const against = limits.length > 0 ? ` (${limits.map((pair) => pair.join(' ')).join(', ')}): ${verdict}` : ''
    console.log(
      `  ${metric}: ${of}${minus ? ` - ${minus}` : ''}${over ? ` / ${over}` : ''} = ${round(value)}${against}`,
    )
    checks.push({ ...check, value, verdict })
  }
  return { scene: scene.id, device, medians, checks, samples: Object.fromEntries(samples) }
}

function judge(value, { floor, target }) {
  if (floor !== undefined && !(value <= floor)) return 'MISSES THE FLOOR'
  if (target === undefined) return floor === undefined ? 'for information' : 'meets the floor'
  return value <= target ? 'meets the target' : 'misses the target'
}
