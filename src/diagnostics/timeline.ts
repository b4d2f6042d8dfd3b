import type { Section } from '../kernel/timings.js'

/** A shorter span could not be seen in the panel, and thousands of them would slow the frame. In milliseconds. */
const SHORTEST = 0.05

const COLOURS: Record<Section, string> = {
  input: 'tertiary-light',
  tick: 'primary',
  commit: 'tertiary',
  update: 'primary-light',
  preRender: 'secondary-light',
  draw: 'secondary',
  render: 'secondary-dark',
  postRender: 'primary-dark',
}

/** Shows spans in the browser's performance panel: on a track of their own in Chrome, and as User Timing elsewhere. */
export class Timeline {
  private readonly devtools = { dataType: 'track-entry', track: 'Footlight', color: '' }
  private readonly options = { start: 0, end: 0, detail: { devtools: this.devtools } }

  add(name: string, section: Section, start: number, end: number): void {
    if (end - start < SHORTEST) return
    const { options } = this
    // Without a prefix, clearing would also take a page's own measure of that name.
    const label = `▸ ${name}`
    options.start = start
    options.end = end
    this.devtools.color = COLOURS[section]
    performance.measure(label, options)
    // A recording and any observer have it by now, and the browser would keep it for ever.
    performance.clearMeasures(label)
  }
}
