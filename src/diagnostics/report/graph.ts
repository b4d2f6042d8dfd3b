import { SECTIONS } from '../frame-history.js'
import { markup, time, type Markup } from './markup.js'
import type { Report } from './report.js'

const HEIGHT = 100
/** The scale leaves room for this many times the 99th percentile, so that one long frame does not flatten the rest. */
const HEADROOM = 2

/** Each frame as a column of its sections. */
export function frameGraph({ history, p99Ms }: Report['frames']): Markup {
  const { length } = history.total
  const most = Math.min(Math.max(...history.total), p99Ms * HEADROOM || Infinity) || 1
  const power = 10 ** Math.floor(Math.log10(most))
  const top = Math.ceil(most / power) * power
  const tops = new Float64Array(length)
  // Each layer is drawn down to the axis, in front of those above it, so that no seams show.
  const layers = SECTIONS.map((section) => {
    const steps = history[section].map((ms, index) => {
      tops[index] += ms
      return `V${Math.max(0, HEIGHT * (1 - tops[index] / top)).toFixed(1)}h1`
    })
    return markup`<path class="${section}" d="M0 ${HEIGHT}${steps.join('')}V${HEIGHT}z"/>`
  }).toReversed()
  const marks = [0, 50, 100]
  const labels = marks.map(
    (at) => markup`<small style="top:${at}%">${at < 100 ? time(top * (1 - at / 100)) : 0}</small>`,
  )
  const lines = marks.map((at) => markup`<line x2="${length}" y1="${at}" y2="${at}"/>`)
  const label = `The time of each of the latest ${length} frames`
  return markup`<div class="graph">${labels}<svg role="img" aria-label="${label}" viewBox="0 0 ${length} ${HEIGHT}" preserveAspectRatio="none">${lines}${layers}</svg></div>`
}
