import type { LogEntry, LogLevel } from '../../kernel/log.js'
import { linesOf, shorten, stackOf } from './text.js'
import type { PageSink } from './title-sink.js'

const MOST_ROWS = 50
const MOST_DISMISSED = 500
const LONGEST_MESSAGE = 2000
const MONO = 'font:12px/1.5 ui-monospace,Menlo,Consolas,monospace;white-space:pre-wrap;overflow-wrap:anywhere'
const COLOURS: Record<LogLevel, string> = { debug: '#9aa3b2', info: '#7db4ff', warn: '#f5c05e', error: '#ff8585' }
const LABELS: Record<LogLevel, string> = { debug: 'Debug', info: 'Info', warn: 'Warning', error: 'Error' }
const BOX =
  'z-index:1000;left:12px;bottom:12px;width:min(560px,100% - 24px);max-height:min(320px,100% - 24px);display:flex;' +
  'flex-direction:column;box-sizing:border-box;border:1px solid #3a3f4b;border-radius:8px;background:#191b21f5;' +
  'color:#e6e8ee;color-scheme:dark;font:13px/1.4 system-ui,sans-serif;text-align:left;box-shadow:0 8px 28px #0008;' +
  'pointer-events:auto;user-select:text;-webkit-user-select:text'
const BUTTON =
  'padding:3px 10px;border:1px solid #4a505e;border-radius:5px;background:#2a2e38;color:inherit;font:inherit;cursor:pointer'

/** Styles are set through the CSSOM, which a strict CSP allows, and `revert` keeps the page's own out. */
function add(parent: Element, tag: string, style: string, text = ''): HTMLElement {
  const element = parent.ownerDocument.createElement(tag)
  element.style.cssText = `all:revert;${style}`
  element.textContent = text
  parent.append(element)
  return element
}

interface Row {
  readonly element: HTMLElement
  readonly counter: HTMLElement
  count: number
}

class ErrorBox {
  private readonly rows = new Map<string, Row>()
  /** A fault that repeats in every frame would otherwise bring the box straight back. */
  private readonly dismissed = new Set<string>()
  private shown: { box: HTMLElement; heading: HTMLElement; list: HTMLElement } | undefined
  private focusBefore: EventTarget | null = null

  constructor(private readonly parent: HTMLElement | undefined) {}

  hear(entry: LogEntry): void {
    const { rows } = this
    const key = `${entry.level} ${entry.message}`
    if (typeof document === 'undefined' || this.dismissed.has(key)) return
    const known = rows.get(key)
    if (known) return void (known.counter.textContent = `×${++known.count}`)
    const { heading, list } = (this.shown ??= this.open())
    if (rows.size === MOST_ROWS) {
      // The first is the likeliest cause of the rest, so it stays.
      const [, [oldest, row]] = rows
      row.element.remove()
      rows.delete(oldest)
    }
    rows.set(key, this.addRow(list, entry))
    heading.textContent = rows.size === 1 ? '1 problem' : `${rows.size} problems`
  }

  clear(): void {
    this.shown?.box.remove()
    this.shown = undefined
    this.rows.clear()
  }

  private dismiss(): void {
    if (this.dismissed.size > MOST_DISMISSED) this.dismissed.clear()
    for (const key of this.rows.keys()) this.dismissed.add(key)
    this.clear()
    ;(this.focusBefore as HTMLElement | null)?.focus({ preventScroll: true })
  }

  private open(): NonNullable<ErrorBox['shown']> {
    const box = add(this.parent ?? document.body, 'section', `position:${this.parent ? 'absolute' : 'fixed'};${BOX}`)
    box.setAttribute('aria-label', 'Problems in the game')
    const bar = add(
      box,
      'div',
      'display:flex;align-items:center;justify-content:space-between;padding:8px 8px 8px 12px',
    )
    const heading = add(bar, 'strong', 'font-weight:600')
    const button = add(bar, 'button', BUTTON, 'Dismiss')
    button.setAttribute('type', 'button')
    button.addEventListener('click', () => this.dismiss())
    const list = add(box, 'div', 'overflow:auto')
    list.tabIndex = 0
    list.setAttribute('role', 'alert')
    list.setAttribute('aria-atomic', 'false')
    box.addEventListener('focusin', ({ relatedTarget }) => {
      if (!box.contains(relatedTarget as Node | null)) this.focusBefore = relatedTarget
    })
    box.addEventListener('keydown', ({ key }) => key === 'Escape' && this.dismiss())
    // Releases do go through, or a key that was held in the game would stick.
    for (const type of ['keydown', 'pointerdown', 'mousedown', 'click', 'wheel']) {
      box.addEventListener(type, (event) => event.stopPropagation())
    }
    return { box, heading, list }
  }

  private addRow(list: HTMLElement, entry: LogEntry): Row {
    const element = add(list, 'div', 'padding:8px 12px;border-top:1px solid #2c303a')
    const line = add(element, 'div', 'display:flex;gap:8px;font-size:12px')
    add(line, 'span', `font-weight:600;color:${COLOURS[entry.level]}`, LABELS[entry.level])
    add(line, 'span', 'color:#9aa3b2', ` tick ${entry.tick} `)
    const counter = add(line, 'span', 'margin-left:auto;font-weight:600')
    // A screen reader would otherwise read out each repeat.
    counter.setAttribute('aria-live', 'off')
    add(element, 'div', MONO, linesOf(shorten(entry.message, LONGEST_MESSAGE)).join('\n'))
    const stack = stackOf(entry)
    if (stack) {
      const details = add(element, 'details', 'color:#9aa3b2;font-size:12px')
      add(details, 'summary', 'cursor:pointer', 'Stack')
      add(details, 'div', MONO, linesOf(shorten(stack, LONGEST_MESSAGE)).join('\n'))
    }
    return { element, counter, count: 1 }
  }
}

/** A sink that lists entries in a box over `parent`, which must be positioned. Default: over the whole page. */
export function errorBoxSink(parent?: HTMLElement): PageSink {
  const box = new ErrorBox(parent)
  return Object.assign((entry: LogEntry) => box.hear(entry), { clear: () => box.clear() })
}
