import { MOUSE_BUTTONS } from './bindings.js'
import type { Input } from './input.js'
import type { PointerLock } from './pointer-lock.js'
import { SpikeFilter } from './spike-filter.js'
import { frameOf, isInGame, isInOverlay } from './surroundings.js'

const FIELD = 'input, textarea, select, [contenteditable]:not([contenteditable="false"])'
const BUTTON = 'button, a[href], summary, [role="button"]'
const CONTROL = `${BUTTON}, dialog`
/** A press is a click, and no drag, until the mouse has gone this many pixels. */
const CLICK_TRAVEL = 6

/** Hears the page's keyboard and mouse for one game, and leaves alone what is meant for anything else. */
export class KeyboardAndMouse {
  private readonly spikes = new SpikeFilter()
  private dragging = false
  /** A press made while the lock is denied, and how far the mouse has gone since. */
  private readonly press = { button: -1, travel: 0 }
  /** The latest press, if a capture took it. The page gets none of what follows from it. */
  private captured: string | null = null

  constructor(
    private readonly input: Input,
    private readonly canvas: HTMLCanvasElement,
    private readonly pointer: PointerLock,
  ) {}

  listen(signal: AbortSignal): void {
    const { canvas, input } = this
    const page = canvas.ownerDocument
    const options = { signal }
    if (!frameOf(canvas)) {
      canvas.dataset.footlight = ''
      signal.addEventListener('abort', () => delete canvas.dataset.footlight)
    }
    if (!canvas.hasAttribute('tabindex')) {
      canvas.tabIndex = 0
      signal.addEventListener('abort', () => canvas.removeAttribute('tabindex'))
    }
    page.addEventListener('keydown', (event) => this.keyDown(event), options)
    page.addEventListener('keyup', (event) => this.keyUp(event), { signal, capture: true })
    page.addEventListener('focusin', (event) => void (this.isOurs(event) || input.releaseAll()), options)
    page.addEventListener('mousedown', (event) => this.captureButton(event), { signal, capture: true })
    page.addEventListener(
      'contextmenu',
      (event) => void (this.captured === 'MouseRight' && event.preventDefault()),
      options,
    )
    page.addEventListener('mouseup', (event) => this.mouseUp(event), { signal, capture: true })
    page.addEventListener('mousemove', (event) => this.mouseMove(event), options)
    page.addEventListener('visibilitychange', () => input.releaseAll(), options)
    page.defaultView?.addEventListener('blur', () => input.releaseAll(), options)
    canvas.addEventListener('mousedown', (event) => this.mouseDown(event), options)
    canvas.addEventListener(
      'contextmenu',
      (event) => void (input.wants('MouseRight') && event.preventDefault()),
      options,
    )
  }

  /** Keys go to the game that has the focus. When nothing has it, they go to the page's only game. */
  private isOurs(event: Event): boolean {
    const target = event.composedPath()[0]
    if (target instanceof Element && target.closest(FIELD)) return false
    return this.pointer.locked || isInGame(this.canvas, target)
  }

  private keyDown(event: KeyboardEvent): void {
    const { input } = this
    const { code, target } = event
    if (!event.repeat) this.captured = input.isCapturing ? code : null
    // An Enter that is held would press the button that began the capture again.
    else if (code === this.captured) return event.preventDefault()
    if (code === 'Tab') this.canvas.style.outlineStyle = ''
    if (event.isComposing || !(this.isOurs(event) || input.isCapturing)) return
    if (!input.isCapturing && this.isShortcut(event)) return
    // A focused control in the HUD keeps the keys that work it.
    const works = target instanceof Element && target.closest(CONTROL) && /^(Space|Enter|Tab|Arrow)/.test(code)
    if (works && !input.isCapturing && !this.pointer.locked) return
    if (code === 'Escape') this.pointer.release()
    const used = event.repeat ? input.isDown(code) && input.wants(code) : input.report(code, 1)
    if (used) event.preventDefault()
  }

  /** Ctrl+S is the browser's, unless the game has a use for Ctrl. */
  private isShortcut({ metaKey, ctrlKey, altKey }: KeyboardEvent): boolean {
    const free = (key: string): boolean => !this.input.wants(`${key}Left`) && !this.input.wants(`${key}Right`)
    return metaKey || (ctrlKey && free('Control')) || (altKey && free('Alt'))
  }

  private keyUp({ code }: KeyboardEvent): void {
    // macOS sends no keyup for keys that are let go while Cmd is down.
    if (code.startsWith('Meta')) this.input.releaseAll()
    else if (this.input.isDown(code)) this.input.report(code, 0)
  }

  /** A menu covers the canvas, so a capture hears the mouse on the HUD too. A left click on a control still works it. */
  private captureButton(event: MouseEvent): void {
    const { canvas, input } = this
    const code = MOUSE_BUTTONS[event.button]
    const target = event.composedPath()[0]
    this.captured = null
    if (!code || !input.isCapturing || !(target instanceof Element) || !isInOverlay(canvas, target)) return
    if (code === 'MouseLeft' && target.closest(`${BUTTON}, ${FIELD}, label`)) return
    event.preventDefault()
    input.report((this.captured = code), 1)
  }

  private mouseDown(event: MouseEvent): void {
    const { pointer, input } = this
    this.canvas.focus({ preventScroll: true })
    // The first key would otherwise draw the focus ring round the game. Tab brings it back.
    this.canvas.style.outlineStyle = 'none'
    this.dragging = true
    // The click that takes the pointer is not also a shot.
    if (pointer.wanted && !pointer.locked && !input.isCapturing) {
      Object.assign(this.press, { button: pointer.denied ? event.button : -1, travel: 0 })
      pointer.request()
    } else if (event.button < MOUSE_BUTTONS.length) input.report(MOUSE_BUTTONS[event.button], 1)
  }

  private mouseUp(event: MouseEvent): void {
    const { button, buttons } = event
    const { input, press } = this
    const code = MOUSE_BUTTONS[button]
    // The side buttons would leave the page.
    if (code === this.captured) event.preventDefault()
    this.dragging &&= buttons !== 0
    // Where dragging looks round, only its end tells that a press was a click.
    if (code && button === press.button && press.travel < CLICK_TRAVEL && this.pointer.denied) input.report(code, 1)
    press.button = -1
    if (input.isDown(code)) input.report(code, 0)
  }

  /** Where the lock is refused, as in a sandboxed frame, dragging looks round instead. */
  private mouseMove(event: MouseEvent): void {
    this.press.travel += Math.abs(event.movementX) + Math.abs(event.movementY)
    const looking = this.pointer.locked || (this.dragging && this.pointer.wanted)
    if (looking) this.spikes.add(event, this.input.mouse)
  }
}
