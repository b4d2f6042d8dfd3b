import type { ReactElement } from 'react'

/** Pixels. */
const LEAST_WIDTH = 320
const KEY_STEP = 20
/** Of the game's width. */
const MOST_SHARE = 0.6

/** The CSS width of a panel that asks for that many pixels. */
export const roomFor = (width: number): string => `min(${width}px, max(${LEAST_WIDTH}px, ${MOST_SHARE * 100}%), 100%)`

interface EdgeProps {
  side: 'left' | 'right'
  width: number
  host: HTMLElement
  onResize: (width: number) => void
}

/** The panel's inner edge, which is dragged, or moved with the arrow keys. */
export function Edge({ side, width, host, onResize }: EdgeProps): ReactElement {
  const resize = (to: number): void =>
    onResize(Math.round(Math.max(LEAST_WIDTH, Math.min(to, host.clientWidth * MOST_SHARE))))
  return (
    <div
      role="separator"
      aria-label="Width"
      aria-orientation="vertical"
      aria-valuenow={width}
      tabIndex={0}
      className="fl-edge"
      style={{ [side === 'left' ? 'right' : 'left']: 0 }}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (!currentTarget.hasPointerCapture(pointerId)) return
        resize(Math.abs(clientX - currentTarget.parentElement!.getBoundingClientRect()[side]))
      }}
      onKeyDown={({ key }) => {
        const step = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[key]
        if (step) resize(width + (side === 'left' ? step : -step))
      }}
    />
  )
}
