import { parseHTML } from 'linkedom'
import type { ReactNode } from 'react'
import createReconciler from 'react-reconciler'
import type { Surface } from '../../components/hud/surface.js'
import { hasUrgentWork } from '../../hooks/react-commit.js'
import { createHostConfig, type Props } from './host-config.js'

/** The part of the reconciler that is used. Its published types lag behind it. */
interface Reconciler {
  createContainer(...args: unknown[]): unknown
  updateContainer(node: ReactNode, root: unknown): void
  flushSyncWork(): void
}

const CONCURRENT_ROOT = 1
const nothing = (): void => {}

/** A HUD's DOM in Node. It sets no global. */
export class HeadlessSurface implements Surface {
  readonly element: HTMLElement
  private readonly propsOf = new WeakMap<Node, Props>()
  private readonly reconciler: Reconciler
  private readonly root: unknown

  constructor() {
    const page = parseHTML('<html><body></body></html>').document
    this.element = page.body
    this.reconciler = (createReconciler as unknown as (config: object) => Reconciler)(
      createHostConfig(page, this.propsOf),
    )
    // What a boundary catches is in the engine's log already.
    const onErrors = [console.error, nothing, console.error]
    this.root = this.reconciler.createContainer(
      this.element,
      CONCURRENT_ROOT,
      null,
      false,
      null,
      '',
      ...onErrors,
      nothing,
    )
  }

  render(node: ReactNode): void {
    this.reconciler.updateContainer(node, this.root)
  }

  flush(): boolean {
    if (!hasUrgentWork(this.root)) return false
    this.reconciler.flushSyncWork()
    return true
  }

  dispose(): void {
    this.render(null)
    this.flush()
  }

  /** Calls the handlers that a click would, and then does what a browser does by default. */
  click(element: HTMLElement): void {
    for (const name of ['PointerDown', 'MouseDown', 'PointerUp', 'MouseUp']) this.fire(element, name)
    const type = element.getAttribute('type') ?? (element.localName === 'button' ? 'submit' : '')
    const isBox = type === 'checkbox' || type === 'radio'
    const checked = type === 'radio' || !element.hasAttribute('checked')
    if (isBox) Object.defineProperty(element, 'checked', { value: checked, configurable: true })
    element.click()
    const allowed = this.fire(element, 'Click')
    if (isBox) {
      if (allowed) this.fire(element, 'Change')
      if (allowed && this.propsOf.get(element)?.checked === undefined) element.toggleAttribute('checked', checked)
      Reflect.deleteProperty(element, 'checked')
    }
    const form = element.closest('form')
    if (allowed && form && type === 'submit') this.fire(form, 'Submit')
  }

  /** Returns whether the default was left alone. */
  private fire(target: HTMLElement, name: string): boolean {
    let stopped = false
    const event = {
      type: name.toLowerCase(),
      target,
      currentTarget: target,
      nativeEvent: {},
      button: 0,
      detail: 0,
      defaultPrevented: false,
      preventDefault: () => void (event.defaultPrevented = true),
      stopPropagation: () => void (stopped = true),
    }
    const path: HTMLElement[] = []
    for (let node: HTMLElement | null = target; node; node = node.parentElement) path.push(node)
    const call = (node: HTMLElement, prop: string): void => {
      const handler = this.propsOf.get(node)?.[prop]
      if (typeof handler === 'function' && !stopped) handler(Object.assign(event, { currentTarget: node }))
    }
    for (const node of path.toReversed()) call(node, `on${name}Capture`)
    for (const node of path) call(node, `on${name}`)
    this.flush()
    return !event.defaultPrevented
  }
}
