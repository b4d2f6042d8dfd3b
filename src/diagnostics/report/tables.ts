import { bar, count, markup, size, table, time, type Markup } from './markup.js'
import type { Report } from './report.js'

const NOT_MEASURED = 'No frames were measured. Put <Logging profile> in the game, or start its Profiler.'

/** A cause that took less of its frame than this is not worth naming. */
const SMALLEST_SHARE = 0.1

const aside = (text: string | false, style = ''): Markup | false =>
  !!text && markup` <small class="${style}">${text}</small>`

export function worstFrames({ worstFrames: rows }: Report): Markup {
  const causes = (frame: (typeof rows)[number]): Markup[] =>
    frame.causes
      .filter(({ ms }, index) => index === 0 || (index === 1 && ms >= frame.ms * SMALLEST_SHARE))
      .map(({ name, ms }, index) => markup`${index > 0 && ', '}${name}${aside(time(ms))}`)
  return table(
    rows,
    [
      ['What took the time', 'text', causes],
      ['Tick', 'number', ({ tick }) => count(tick)],
      ['Time', 'number', ({ ms }) => time(ms)],
      ['By section', 'chart', ({ sections }) => bar(Object.entries(sections), rows[0].ms)],
    ],
    NOT_MEASURED,
  )
}

export function tasks({ tasks: rows }: Report): Markup {
  return table(
    rows,
    [
      ['Task', 'text', (task) => [task.name, aside(task.count > 1 && `×${count(task.count)}`)]],
      ['Worst', 'number', ({ worstMs }) => time(worstMs)],
      ['Mean', 'number', ({ ms }) => time(ms)],
      ['By phase', 'chart', ({ phases }) => bar(Object.entries(phases), rows[0].ms)],
    ],
    NOT_MEASURED,
  )
}

export function loads({ loads: rows }: Report): Markup {
  const stages = ({ ms, readMs }: (typeof rows)[number]): Markup =>
    bar(Object.entries({ reading: readMs, decoding: ms - readMs }), rows[0].ms)
  return table(
    rows,
    [
      ['File', 'text', ({ url, kind, failed }) => [url, aside(kind), aside(failed && 'failed', 'error')]],
      ['Size', 'number', ({ bytes }) => size(bytes)],
      ['Time', 'number', ({ ms }) => time(ms)],
      ['By stage', 'chart', stages],
    ],
    'No files were loaded.',
  )
}

export function compiles({ compiles: rows }: Report): Markup {
  const whole = ({ ms, backgroundMs }: (typeof rows)[number]): number => ms + backgroundMs
  const stages = ({ ms, backgroundMs }: (typeof rows)[number]): Markup =>
    bar(Object.entries({ blocking: ms, background: backgroundMs }), whole(rows[0]))
  return table(
    rows,
    [
      [
        'Material',
        'text',
        (row) => [
          row.material,
          aside(row.object !== row.material && row.object),
          aside(row.inDraw && 'in a draw', 'warn'),
        ],
      ],
      ['Tick', 'number', ({ tick }) => count(tick)],
      ['Time', 'number', (row) => time(whole(row))],
      ['By stage', 'chart', stages],
    ],
    'No shaders were compiled. There are none without a GPU.',
  )
}

export function leaks({ leaks: rows }: Report): Markup {
  return table(
    rows,
    [
      ['What', 'text', ({ name, kind, level, fix }) => [name || 'unnamed', aside(`${kind} from ${level}\n${fix}`)]],
      ['Since tick', 'number', ({ since }) => count(since)],
      ['Size', 'number', ({ bytes }) => (bytes > 0 ? size(bytes) : '')],
    ],
    'Nothing is left from an unloaded level.',
  )
}

export function heaps({ heaps: rows }: Report): Markup {
  return table(
    rows,
    [
      ['Heap', 'text', ({ name }) => name],
      ['Count', 'number', (heap) => count(heap.count)],
      ['Size', 'number', ({ bytes }) => size(bytes)],
      ['Peak', 'number', ({ peakBytes }) => size(peakBytes)],
    ],
    'Nothing is allocated.',
  )
}

export function problems({ problems: rows }: Report): Markup {
  return table(
    rows,
    [
      ['Message', 'text', ({ level, message }) => markup`<span class="${level}">${level}</span> ${message}`],
      ['First tick', 'number', ({ tick }) => count(tick)],
      ['Times', 'number', (problem) => count(problem.count)],
    ],
    'The log has no warnings or errors.',
  )
}
