import { useContext, type ComponentProps, type ReactElement } from 'react'
import { HudContext, useInsideHud } from '../../hooks/hud-context.js'
import { useLoading } from '../../hooks/use-loading.js'
import { adoptStyles } from '../../src/input/surroundings.js'
import { Bar } from './bar.js'
import { BAR_CSS } from './styles.js'

export interface LoadingBarProps extends Omit<ComponentProps<'div'>, 'children' | 'ref'> {
  /** Its text and accessible name. Default `Loading`. */
  label?: string
}

/** A loading screen has no `<Hud>` to bring the styles, nor a scene behind it to show light text against. */
const PANEL_CSS = `:where(.fl-loading) { padding: 16px 20px; border-radius: var(--hud-radius, 8px); background: var(--hud-panel, rgb(16 18 26 / 0.82)) }`
const addStyles = (element: HTMLDivElement): (() => void) => adoptStyles(element, BAR_CSS + PANEL_CSS)

/** Shows how far files have loaded. In a `<Hud>` it is there only while some are loading. */
export function LoadingBar({ label = 'Loading', className = '', ...rest }: LoadingBarProps): ReactElement | null {
  useInsideHud('LoadingBar')
  const covering = useContext(HudContext) === 'loading'
  const { active, progress } = useLoading()
  if (!active && !covering) return null
  const percent = Math.round(progress * 100)
  return (
    <Bar
      role="progressbar"
      aria-valuenow={percent}
      label={label}
      reading={`${percent}%`}
      fraction={progress}
      {...rest}
      className={`fl-loading ${className}`}
      ref={covering ? addStyles : undefined}
    />
  )
}
