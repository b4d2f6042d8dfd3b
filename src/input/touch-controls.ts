import type { Engine } from '../kernel/engine.js'
import type { ActionName } from './bindings.js'
import type { Input } from './input.js'
import { TouchPanel } from './touch-panel.js'

export interface TouchOptions {
  /** Whether a touch device shows them. Default: while the game looks with the mouse, and true once this hook is used. */
  enabled?: boolean
  /** Whether there is a stick for walking. Default true. */
  stick?: boolean
  /** The actions that get a button, or an object of their texts by action. Default: each action that the game uses. */
  buttons?: readonly ActionName[] | Readonly<Record<string, string>>
  /** How fast a drag turns the view, as a multiple of the usual speed. Default 1. */
  lookSpeed?: number
}

/** A thumb has less room than a mouse, so a pixel of drag counts for this many. */
const DRAG_GAIN = 2.5

/** Shows on-screen controls to a player who is using touch, and turns drags on the canvas into looking. */
export class TouchControls {
  /** What each mounted hook asks for, by rank. The highest counts. */
  private readonly asked = new Map<number, TouchOptions>()
  private ranks = 0
  private options: TouchOptions | undefined
  private panel: TouchPanel | undefined
  /** Whether the player's latest pointer was a finger. */
  private touching: boolean
  /** The input's revision that the panel shows, or -1 if the panel is out of date. */
  private shown = -1
  private touchAction = ''
  private readonly drag = { id: NaN, x: 0, y: 0 }

  constructor(
    private readonly input: Input,
    engine: Engine,
    private readonly canvas: HTMLCanvasElement,
    signal: AbortSignal,
  ) {
    const page = canvas.ownerDocument
    this.touching = page.defaultView?.matchMedia?.('(pointer: coarse)').matches ?? false
    const notice = ({ pointerType }: PointerEvent): void => {
      this.touching = pointerType !== 'mouse' && (this.touching || pointerType === 'touch')
      // During a restart nothing may want the controls yet, and a thumb may still be on them.
      if (engine.ready) this.poll()
    }
    page.addEventListener('pointerdown', notice, { signal, capture: true })
    canvas.addEventListener('pointerdown', (event) => this.down(event), { signal })
    canvas.addEventListener('pointermove', (event) => this.move(event), { signal })
    for (const type of ['pointerup', 'pointercancel'] as const) {
      page.addEventListener(type, ({ pointerId }) => void (pointerId === this.drag.id && (this.drag.id = NaN)), {
        signal,
        capture: true,
      })
    }
    signal.addEventListener('abort', () => this.hide())
  }

  nextRank(): number {
    return ++this.ranks
  }

  /** Applies the game's options over those of a lower rank, until the result is called. */
  configure(options: TouchOptions, rank: number): () => void {
    this.asked.set(rank, options)
    this.choose()
    return () => {
      this.asked.delete(rank)
      this.choose()
    }
  }

  poll(): void {
    const { input, options, canvas } = this
    const wanted = this.touching && (options ? (options.enabled ?? true) : input.pointer!.wanted)
    if (!wanted) return this.hide()
    if (!this.panel) {
      this.panel = new TouchPanel(input, canvas)
      this.shown = -1
      this.touchAction = canvas.style.touchAction
      canvas.style.touchAction = 'none'
    }
    if (this.shown === input.revision) return
    this.shown = input.revision
    this.panel.show(options ?? {})
  }

  private choose(): void {
    this.options = this.asked.get(Math.max(...this.asked.keys()))
    this.shown = -1
  }

  private hide(): void {
    if (!this.panel) return
    this.panel.dispose()
    this.panel = undefined
    this.canvas.style.touchAction = this.touchAction
  }

  private down(event: PointerEvent): void {
    if (event.pointerType === 'mouse' || !this.touching || !this.input.pointer!.wanted) return
    // The mouse events that follow a tap would ask for the pointer lock.
    event.preventDefault()
    this.canvas.focus({ preventScroll: true })
    if (!this.panel || !Number.isNaN(this.drag.id)) return
    Object.assign(this.drag, { id: event.pointerId, x: event.clientX, y: event.clientY })
  }

  private move({ pointerId, clientX, clientY }: PointerEvent): void {
    const { drag, input } = this
    if (pointerId !== drag.id) return
    const gain = DRAG_GAIN * (this.options?.lookSpeed ?? 1)
    input.mouse.x += (clientX - drag.x) * gain
    input.mouse.y += (clientY - drag.y) * gain
    drag.x = clientX
    drag.y = clientY
  }
}
