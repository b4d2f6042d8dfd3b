import type { LogSink } from '../../kernel/log.js'
import { linesOf, shorten } from './text.js'

/** A sink that shows something in the page. */
export interface PageSink extends LogSink {
  /** Takes away what it shows. A later entry shows again. */
  clear(): void
}

const LONGEST = 80
const MARKS = { debug: '', info: '', warn: '⚠ ', error: '✖ ' }

/** A sink that puts the latest message, and how many there have been, before the page's title. */
export function titleSink(): PageSink {
  let prefix = ''
  let count = 0
  const show = (next: string): void => {
    // The page may have changed its title since, and another game may have put its own message first.
    if (typeof document !== 'undefined') document.title = next + document.title.replace(prefix, '').trim()
    prefix = next.trim()
  }
  const sink: LogSink = ({ level, message }) => {
    const text = shorten(linesOf(message)[0], LONGEST)
    // A title reads back with its spaces collapsed.
    show(`${MARKS[level]}${++count > 1 ? `(${count}) ` : ''}${text} · `.replaceAll(/\s+/g, ' '))
  }
  const clear = (): void => {
    if (count > 0) show('')
    count = 0
  }
  return Object.assign(sink, { clear })
}
