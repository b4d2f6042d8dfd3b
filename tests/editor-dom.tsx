import { act } from 'react'
import { createRoot } from 'react-dom/client'
import { onTestFinished } from 'vitest'
import { Workbench } from '../editor/panels/workbench.js'
import { memoryFiles, type MemoryFiles } from '../src/editing/memory-files.js'
import { allOf } from '../src/editing/names.js'
import { EditSession, type EditSessionOptions } from '../src/editing/session.js'

export interface Opened {
  session: EditSession
  files: MemoryFiles
  /** The elements, as saving would write them. */
  xml: () => string
  select: (...names: string[]) => void
}

/** The editor's panels on a level, with no view. */
export async function openPanels(elements: string, options: Partial<EditSessionOptions> = {}): Promise<Opened> {
  const idle = { observe() {}, unobserve() {}, disconnect() {} }
  Object.assign(globalThis, {
    IS_REACT_ACT_ENVIRONMENT: true,
    ResizeObserver: function () {
      return idle
    },
  })
  // jsdom lays nothing out, and a virtual list with no height has no rows.
  Object.defineProperty(HTMLElement.prototype, 'clientHeight', { value: 440, configurable: true })
  const files = memoryFiles({
    '/hall.xml': `<level>\n${elements}\n</level>\n`,
    '/props/cart.glb': 'x',
    '/bell.wav': 'x',
  })
  const session = new EditSession({ src: '/hall.xml', files, drafts: false, ...options })
  await session.open()
  const holder = document.body.appendChild(document.createElement('div'))
  const root = createRoot(holder)
  await act(async () => root.render(<Workbench session={session}>{() => null}</Workbench>))
  onTestFinished(() => {
    act(() => root.unmount())
    holder.remove()
  })
  const idOf = (name: string): string => allOf(session.state.tree.nodes).find(({ props }) => props.name === name)!.id
  return {
    session,
    files,
    xml: () => new TextDecoder().decode(session.toBytes()).replaceAll(/<\/?level>|^\s+|\n/gm, ''),
    select: (...names) => act(() => session.select(names.map(idOf))),
  }
}

export const button = (text: string): HTMLElement | undefined =>
  [...document.querySelectorAll('button')].find((each) => each.textContent === text)

export const labelled = (label: string): HTMLInputElement | null => document.querySelector(`[aria-label="${label}"]`)

export function get(label: string): HTMLInputElement {
  const element = labelled(label)
  if (!element) throw new Error(`Nothing is labelled "${label}".`)
  return element
}

export const click = (label: string): void => act(() => get(label).click())

/** Returns whether the page's own action for the key was prevented. */
export function press(target: Element, key: string, held: KeyboardEventInit = {}): boolean {
  const event = new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true, ...held })
  act(() => void target.dispatchEvent(event))
  return event.defaultPrevented
}

/** Types into a field, then presses a key. */
export function type(label: string, text: string, then = 'Enter'): void {
  const input = get(label)
  act(() => {
    // React would take a plain assignment for its own.
    Reflect.set(Object.getPrototypeOf(input), 'value', text, input)
    input.dispatchEvent(new Event('input', { bubbles: true }))
  })
  if (then) press(input, then)
}

export function choose(label: string, text: string): void {
  const select = get(label) as unknown as HTMLSelectElement
  select.selectedIndex = [...select.options].findIndex((option) => option.text === text)
  act(() => void select.dispatchEvent(new Event('change', { bubbles: true })))
}

/** Unfolds every row that has rows under it. */
export function unfold(): void {
  for (let row; (row = document.querySelector<HTMLElement>('.fl-label[aria-expanded="false"]'));)
    act(() => row!.click())
}

export const complaint = (): string | undefined => document.querySelector('[role="alert"]')?.textContent
