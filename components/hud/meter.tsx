import type { ComponentProps, ReactElement } from 'react'
import { useInsideHud } from '../../hooks/hud-context.js'
import { Bar } from './bar.js'

export interface MeterProps extends Omit<ComponentProps<'div'>, 'children'> {
  /** What it measures. This is also its accessible name. */
  label: string
  /** It is kept between `min` and `max`. */
  value: number
  /** The value when it is empty. Default 0. */
  min?: number
  /** The value when it is full. Default 100. */
  max?: number
  /** The CSS colour of the filling. Default: the theme's accent. */
  color?: string
  /** Makes the text of the reading. Default: the value, rounded, or a percentage where the range is 1 or less. */
  format?: (value: number) => string
  /** Shows the bar without its label and reading. Default false. */
  bare?: boolean
}

/** A bar for health, ammunition or anything else with a range. */
export function Meter({ value, min = 0, max = 100, format, ...rest }: MeterProps): ReactElement {
  useInsideHud('Meter')
  const now = value > min ? Math.min(value, max) : min
  const fraction = max > min ? (now - min) / (max - min) : 0
  const reading = format?.(now) ?? (max - min > 1 ? `${Math.round(now)}` : `${Math.round(fraction * 100)}%`)
  return (
    <Bar
      role="meter"
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuenow={now}
      aria-valuetext={reading}
      {...{ reading, fraction }}
      {...rest}
    />
  )
}
