/** Pixels kept between a floating box and its anchor, or the window's edge. */
const GAP = 4

/** A box in window coordinates. A point has no size. */
export type Anchor = Pick<DOMRect, 'left' | 'top' | 'bottom' | 'width'>

/** Shows a popover under its anchor, or over it where there is no room, and keeps it in the window. */
export function float(box: HTMLElement, anchor: Anchor, align: 'start' | 'centre'): void {
  box.showPopover?.()
  const { clientWidth, clientHeight } = box.ownerDocument.documentElement
  const { offsetWidth: width, offsetHeight: height } = box
  const left = anchor.left + (align === 'centre' ? (anchor.width - width) / 2 : 0)
  const fits = anchor.bottom + height + 2 * GAP <= clientHeight
  box.style.left = `${Math.max(GAP, Math.min(left, clientWidth - width - GAP))}px`
  box.style.top = `${fits ? anchor.bottom + GAP : Math.max(GAP, anchor.top - height - GAP)}px`
}
