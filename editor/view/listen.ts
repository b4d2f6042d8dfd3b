import { MOUSE } from 'three'
import { canDrop, drop } from './drop.js'
import type { Gizmo } from './gizmo.js'
import type { Spot } from './lens.js'
import type { Pointer } from './pointer.js'
import type { View } from './view.js'

export interface Tools {
  readonly view: View
  readonly pointer: Pointer
  readonly gizmo: Gizmo
  /** The orbit controls read this very object. */
  readonly buttons: { LEFT?: MOUSE; MIDDLE?: MOUSE; RIGHT?: MOUSE }
}

/** Gives the tools the mouse, the keys and drops on `surface`, until the result is called. */
export function listen(surface: HTMLElement, { view, pointer, gizmo, buttons }: Tools): () => void {
  const { lens, pacing } = view
  const page = surface.ownerDocument.defaultView!
  const listening = new AbortController()
  const bubbling = { signal: listening.signal }
  const first = { ...bubbling, capture: true }
  const spotOf = ({ clientX, clientY }: MouseEvent): Spot => {
    const { left, top } = surface.getBoundingClientRect()
    return { x: clientX - left, y: clientY - top }
  }
  const cancel = (): boolean => [gizmo.cancel(), pointer.cancel()].includes(true)

  // Before the orbit controls and the gizmo, which listen on the surface.
  const prepare = (event: PointerEvent): void => {
    if (!event.composedPath().includes(surface)) return
    surface.focus({ preventScroll: true })
    buttons.LEFT = event.altKey ? MOUSE.ROTATE : undefined
    gizmo.yielding = event.altKey
    view.settle()
    gizmo.sync()
    const modified = event.shiftKey || event.ctrlKey || event.metaKey
    if (event.button === 1 || (event.button === 2 && modified)) lens.focus(spotOf(event))
  }
  // After them, when it is known whether the gizmo took the press.
  const press = (event: PointerEvent): void => {
    if (!event.composedPath().includes(surface)) return
    if (!event.isPrimary) pointer.cancel()
    else if (event.button === 0 && !event.altKey && !gizmo.dragging)
      pointer.down({ ...spotOf(event), shift: event.shiftKey, command: event.ctrlKey || event.metaKey })
  }
  const move = (event: PointerEvent): void => {
    pacing.attend()
    gizmo.free = event.shiftKey
    pointer.move(spotOf(event), event.pointerType !== 'touch')
  }
  const release = (event: PointerEvent): void => {
    if (gizmo.yielding) pacing.invalidate()
    gizmo.yielding = false
    if (event.button === 0) pointer.up()
  }
  const key = (event: KeyboardEvent): void => {
    pacing.attend()
    // A shortcut in the middle of a drag would become part of it.
    if (!(event.key === 'Escape' ? cancel() : view.live.dragging)) return
    event.preventDefault()
    event.stopImmediatePropagation()
  }
  const hover = (event: DragEvent): void => {
    if (event.dataTransfer && canDrop(event.dataTransfer)) event.preventDefault()
  }
  const land = (event: DragEvent): void => {
    if (!event.dataTransfer || !canDrop(event.dataTransfer)) return
    event.preventDefault()
    surface.focus({ preventScroll: true })
    void drop(view, spotOf(event), event.dataTransfer)
  }

  page.addEventListener('pointerdown', prepare, first)
  page.addEventListener('pointerdown', press, bubbling)
  page.addEventListener('pointermove', move, first)
  page.addEventListener('pointerup', release, first)
  page.addEventListener('pointercancel', cancel, first)
  page.addEventListener('keydown', key, first)
  page.addEventListener('blur', cancel, bubbling)
  page.addEventListener('focus', () => view.live.retry(), bubbling)
  surface.addEventListener('wheel', (event) => lens.focus(spotOf(event)), { ...first, passive: true })
  surface.addEventListener('dragover', hover, bubbling)
  surface.addEventListener('drop', land, bubbling)
  return () => {
    cancel()
    listening.abort()
  }
}
