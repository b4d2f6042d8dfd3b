import type { ComponentProps, ReactElement } from 'react'
import { useInsideHud } from '../../hooks/hud-context.js'
import { classes } from './styles.js'

export interface CrosshairProps extends ComponentProps<'svg'> {
  /** Its width and height, in pixels. Default 24. */
  size?: number
  /** Makes it a ring in the accent colour, to say that something can be used. Default false. */
  active?: boolean
}

/** Marks the centre of the view. */
export function Crosshair({ size = 24, active = false, className, ...rest }: CrosshairProps): ReactElement {
  useInsideHud('Crosshair')
  return (
    <svg
      role="img"
      aria-label="Crosshair"
      viewBox="-12 -12 24 24"
      width={size}
      height={size}
      data-active={active ? '' : undefined}
      {...rest}
      className={classes('fl-crosshair', className)}
    >
      <circle r={1.5} fill="currentColor" />
      <g fill="none" stroke="currentColor" strokeWidth={2} strokeLinecap="round">
        {active ? <circle r={9} /> : <path d="M0-10v4M0 10v-4M-10 0h4M10 0h-4" />}
      </g>
    </svg>
  )
}
