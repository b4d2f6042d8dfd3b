const MEASURES = {
  frame: 'frame, ms',
  js: 'JS, ms',
  drawCalls: 'draw calls',
  memory: 'memory, MB',
  worst: 'worst frame, ms',
  hitch: 'worst frame over its limit',
  late: 'late frames',
  growth: 'memory growth, MB',
  download: 'gzipped KB',
}

const figure = (value) =>
  value === undefined ? '' : Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 3 })
const name = (text) => (text.includes('<') ? `\`${text}\`` : text)
const limit = (most, value) => (most === undefined ? '' : figure(most) + (value <= most ? '' : ', missed'))

/** Every check of a run as a row of Markdown, for the performance page. */
export function table(reports) {
  const rows = reports.flatMap(({ scene, medians, checks }) =>
    checks.map(({ metric, of = 'Footlight', over, minus, floor, target, value }, i) => {
      const peer = over ?? minus
      return [
        i === 0 ? `\`${scene}\`` : '',
        MEASURES[metric] ?? metric,
        (of === 'Footlight' ? '' : `${name(of)}: `) + figure(medians[of][metric]),
        peer ? `${name(peer)}: ${figure(medians[peer][metric])}` : '',
        peer ? (minus ? '+' : '') + figure(value) : '',
        limit(floor, value),
        limit(target, value),
      ]
    }),
  )
  const heading = ['Scene', 'Measure', 'Footlight', 'Beside', 'Ratio', 'Floor', 'Target']
  return [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('')
}
