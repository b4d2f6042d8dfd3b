import { linesOf } from '../sinks/text.js'

/** Text that is already HTML. Anything else that goes into a page is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | readonly Content[]

function write(content: Content): string {
  if (content instanceof Markup) return content.text
  if (Array.isArray(content)) return content.map(write).join('')
  if (content === false) return ''
  return linesOf(String(content as string | number))
    .join('\n')
    .replaceAll(/[&<>"']/g, (each) => `&#${each.charCodeAt(0)};`)
}

export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((text, part, index) => text + write(values[index - 1]) + part))
}

export const count = (value: number): string => Number(value).toLocaleString('en-US')

export function time(ms: number): string {
  if (ms >= 1000) return `${(ms / 1000).toFixed(2)} s`
  return `${Number(ms).toFixed(ms >= 100 ? 0 : ms >= 10 ? 1 : 2)} ms`
}

export function size(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`
}

/** Parts side by side, in a bar that `whole` would fill. Each has the class of its colour. */
export function bar(parts: readonly (readonly [colour: string, value: number])[], whole: number): Markup {
  const shown = parts.filter(([, value]) => value > 0)
  const width = (value: number): string => ((100 * value) / whole).toFixed(1)
  return markup`<div class="bar">${shown.map(
    ([colour, value]) =>
      markup`<i class="${colour}" style="width:${width(value)}%" title="${colour}: ${time(value)}"></i>`,
  )}</div>`
}

export type Column<Row> = readonly [heading: string, style: 'text' | 'number' | 'chart', cell: (row: Row) => Content]

const ROWS_SHOWN = 8

/** A ranked table. Rows past the first few are folded away. */
export function table<Row>(rows: readonly Row[], columns: readonly Column<Row>[], empty: string): Markup {
  if (rows.length === 0) return markup`<p class="empty">${empty}</p>`
  const head = columns.map(([heading, style]) => markup`<th scope="col" class="${style}">${heading}</th>`)
  const line = (row: Row): Markup =>
    markup`<tr>${columns.map(([, style, cell]) => markup`<td class="${style}">${cell(row)}</td>`)}</tr>\n`
  const of = (some: readonly Row[]): Markup =>
    markup`<table><thead><tr>${head}</tr></thead><tbody>${some.map(line)}</tbody></table>`
  const rest = rows.slice(ROWS_SHOWN)
  return markup`${of(rows.slice(0, ROWS_SHOWN))}${
    rest.length > 0 && markup`<details><summary>${count(rest.length)} more</summary>${of(rest)}</details>`
  }`
}
