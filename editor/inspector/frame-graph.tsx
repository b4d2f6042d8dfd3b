import { useLayoutEffect, useRef, type ReactElement } from 'react'
import { SECTIONS, type FrameHistory } from '../../src/diagnostics/frame-history.js'
import type { Section } from '../../src/kernel/timings.js'
import { millis } from './format.js'

const COLORS: Record<Section, string> = {
  input: '#9aa3b5',
  tick: '#5aa9ff',
  commit: '#b48cf2',
  update: '#4fd0b0',
  preRender: '#a6d854',
  draw: '#f2b04e',
  render: '#f2806b',
  postRender: '#e887c4',
}
/** Pixels that a frame takes. */
const BAR = 2
/** The graph is this many milliseconds high, or that doubled until all but its tallest frames fit. */
const LEAST_HEIGHT = 25 / 12
/** Frames that the legend's means are taken over. */
export const RECENT = 60

function paint(canvas: HTMLCanvasElement, history: FrameHistory): void {
  const { clientWidth: width, clientHeight: height } = canvas
  canvas.width = width * devicePixelRatio
  canvas.height = height * devicePixelRatio
  // On the processor, so that it adds nothing to the work of the GPU that it measures.
  const pen = canvas.getContext('2d', { willReadFrequently: true })
  if (!pen) return
  pen.scale(devicePixelRatio, devicePixelRatio)
  const frames = Math.min(history.length, Math.ceil(width / BAR))
  const totals = Array.from({ length: frames }, (_, i) => history.at('total', -1 - i)).toSorted((a, b) => a - b)
  const tall = (totals[Math.floor((frames - 1) * 0.95)] ?? 0) * 1.15
  const top = LEAST_HEIGHT * 2 ** Math.max(0, Math.ceil(Math.log2(tall / LEAST_HEIGHT)))
  const floors = new Float64Array(frames).fill(height)
  for (const section of SECTIONS) {
    pen.fillStyle = COLORS[section]
    for (let i = 0; i < frames; i++) {
      const rise = (history.at(section, -1 - i) / top) * height
      floors[i] -= rise
      if (rise > 0) pen.fillRect(width - (i + 1) * BAR, floors[i], BAR, rise)
    }
  }
  pen.font = `10px ${getComputedStyle(canvas).fontFamily}`
  for (const share of [1, 0.5]) {
    const y = Math.round(height * (1 - share))
    const text = `${(top * share).toFixed(1)} ms`
    pen.fillStyle = '#ffffff30'
    if (y > 0) pen.fillRect(0, y, width, 1)
    pen.fillStyle = '#141518d0'
    pen.fillRect(0, y + 1, pen.measureText(text).width + 8, 14)
    pen.fillStyle = '#dde0e6'
    pen.fillText(text, 4, y + 12)
  }
}

/** The main thread's time in the latest frames, stacked by section, newest on the right. */
export function FrameGraph({ history }: { history: FrameHistory }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null!)
  useLayoutEffect(() => paint(canvas.current, history))
  return (
    <figure className="fl-graph">
      <canvas ref={canvas} role="img" aria-label="Frame time" />
      <figcaption>
        {SECTIONS.map((section) => (
          <span key={section}>
            <span className="fl-dot" style={{ color: COLORS[section] }} />
            <span className="fl-dim fl-clip">{section}</span>
            {millis(history.mean(section, RECENT))}
          </span>
        ))}
      </figcaption>
    </figure>
  )
}
