import type { ComponentProps, ReactElement } from 'react'
import { classes } from './styles.js'

interface BarProps extends ComponentProps<'div'> {
  label: string
  reading: string
  /** From 0 to 1. */
  fraction: number
  bare?: boolean
}

/** What a meter and a loading bar look like. */
export function Bar({ label, reading, fraction, bare, color, className, ...rest }: BarProps): ReactElement {
  return (
    <div aria-label={label} {...rest} className={classes('fl-bar', className)}>
      {!bare && <div>{label}</div>}
      {!bare && <div>{reading}</div>}
      <div className="fl-track">
        <span className="fl-fill" style={{ width: `${fraction * 100}%`, backgroundColor: color }} />
      </div>
    </div>
  )
}
