import { steady, stickGain } from './analogue.js'
import type { Input } from './input.js'
import { addOverlay, adoptStyles } from './surroundings.js'
import type { TouchOptions } from './touch-controls.js'

const WALKING = ['left', 'right', 'forward', 'back']
/** From the corner outwards. The game's own actions follow. */
const ORDER = ['jump', 'primary', 'use', 'secondary', 'crouch', 'sprint']
/** How far the knob travels, as a share of the stick's width. */
const TRAVEL = 0.4

const CSS = `
:where(.fl-stick, .fl-touch-button) { box-sizing: border-box; border: 1.5px solid var(--hud-border, rgb(255 255 255 / 0.35)); border-radius: 50%;
  background: var(--hud-panel, rgb(16 18 26 / 0.45)); color: var(--hud-color, #f6f1e7); pointer-events: auto; touch-action: none;
  user-select: none; -webkit-user-select: none; -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent }
:where(.fl-stick) { position: absolute; left: calc(24px + env(safe-area-inset-left)); bottom: calc(24px + env(safe-area-inset-bottom)); width: 128px; height: 128px }
:where(.fl-stick)::before { content: ''; position: absolute; inset: -24px }
:where(.fl-knob) { position: absolute; inset: 30%; border-radius: 50%; background: currentColor; opacity: 0.7; pointer-events: none }
:where(.fl-touch-buttons) { position: absolute; right: calc(20px + env(safe-area-inset-right)); bottom: calc(24px + env(safe-area-inset-bottom));
  display: flex; flex-flow: row-reverse wrap-reverse; gap: 10px; width: min(220px, 100% - 200px) }
:where(.fl-touch-button) { width: 64px; height: 64px; padding: 0; overflow: hidden; font-family: var(--hud-font, inherit); font-size: 11px; font-weight: 600 }
:where(.fl-touch-button[data-action=pause]) { position: absolute; top: calc(12px + env(safe-area-inset-top)); left: calc(50% - 32px); height: 40px; border-radius: 20px }
:where(.fl-touch-button[data-held], .fl-stick[data-held]) { border-color: var(--hud-accent, #ffb454); color: var(--hud-accent, #ffb454) }
`

const rank = (name: string): number => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length)

const usualButtons = (input: Input): string[] =>
  input
    .inUse()
    .filter((name) => !WALKING.includes(name))
    .toSorted((a, b) => rank(a) - rank(b))

function textsOf(buttons: NonNullable<TouchOptions['buttons']>): Map<string, string> {
  if (!(Symbol.iterator in buttons)) return new Map(Object.entries(buttons))
  return new Map([...buttons].map((name) => [name, name.charAt(0).toUpperCase() + name.slice(1)]))
}

/** The on-screen stick and buttons. Each follows its own finger. */
export class TouchPanel {
  private readonly overlay: HTMLElement
  private readonly cluster: HTMLElement
  private readonly dropStyles: () => void
  private readonly buttons = new Map<string, HTMLElement>()
  private stick: HTMLElement | undefined

  constructor(
    private readonly input: Input,
    canvas: HTMLCanvasElement,
  ) {
    this.overlay = addOverlay(canvas, 'touch')
    this.overlay.addEventListener('contextmenu', (event) => event.preventDefault())
    this.dropStyles = adoptStyles(this.overlay, CSS)
    this.cluster = this.add(this.overlay, 'div', 'fl-touch-buttons')
  }

  /** A control that stays keeps its element, and so its finger. */
  show({ stick = true, buttons }: TouchOptions): void {
    const texts = textsOf(buttons ?? usualButtons(this.input))
    for (const [name, button] of this.buttons) {
      if (texts.has(name)) continue
      this.buttons.delete(name)
      this.remove(button, [name])
    }
    for (const [order, [name, text]] of [...texts].entries()) {
      const button = this.buttons.get(name) ?? this.addButton(name)
      button.style.order = String(order)
      if (button.textContent !== text) button.textContent = text
    }
    if (!stick && this.stick) this.remove(this.stick, WALKING)
    this.stick = stick ? (this.stick ?? this.addStick()) : undefined
  }

  dispose(): void {
    this.show({ stick: false, buttons: [] })
    this.overlay.remove()
    this.dropStyles()
  }

  private remove(control: HTMLElement, actions: readonly string[]): void {
    control.remove()
    for (const name of actions) this.input.drive(name, 0)
  }

  private addButton(name: string): HTMLElement {
    const button = this.add(name === 'pause' ? this.overlay : this.cluster, 'button', 'fl-touch-button')
    Object.assign(button, { type: 'button', tabIndex: -1 })
    button.dataset.action = name
    this.follow(button, (event) => this.input.drive(name, event ? 1 : 0))
    this.buttons.set(name, button)
    return button
  }

  private addStick(): HTMLElement {
    const stick = this.add(this.overlay, 'div', 'fl-stick')
    const knob = this.add(stick, 'div', 'fl-knob')
    const levels = [0, 0, 0, 0]
    stick.setAttribute('role', 'application')
    stick.setAttribute('aria-label', 'Walk')
    this.follow(stick, (event) => {
      const { left, top, width, height } = stick.getBoundingClientRect()
      const reach = width * TRAVEL
      const x = event ? (event.clientX - left - width / 2) / reach : 0
      const y = event ? (event.clientY - top - height / 2) / reach : 0
      const shown = reach / Math.max(1, Math.hypot(x, y))
      knob.style.translate = `${x * shown}px ${y * shown}px`
      for (const [i, push] of [-x, x, -y, y].entries()) {
        this.input.drive(WALKING[i], (levels[i] = steady(push * stickGain(x, y), levels[i])))
      }
    })
    return stick
  }

  /** Reports the first finger on an element wherever it goes, and null when it lifts. */
  private follow(element: HTMLElement, report: (event: PointerEvent | null) => void): void {
    let finger: number | undefined
    element.addEventListener('pointerdown', (event) => {
      event.preventDefault()
      if (finger !== undefined) return
      finger = event.pointerId
      element.setPointerCapture(finger)
      element.toggleAttribute('data-held', true)
      report(event)
    })
    element.addEventListener('pointermove', (event) => void (event.pointerId === finger && report(event)))
    const lift = ({ pointerId }: PointerEvent): void => {
      if (pointerId !== finger) return
      finger = undefined
      element.toggleAttribute('data-held', false)
      report(null)
    }
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const)
      element.addEventListener(type, lift)
  }

  private add(parent: HTMLElement, tag: 'div' | 'button', className: string): HTMLElement {
    return parent.appendChild(Object.assign(parent.ownerDocument.createElement(tag), { className }))
  }
}
