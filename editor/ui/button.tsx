import { useEffect, useState, type ComponentProps, type ReactElement, type ReactNode } from 'react'
import { float } from './floating.js'
import { showShortcut } from './shortcut.js'

/** Milliseconds that the pointer rests on a button before its tooltip shows. */
const TOOLTIP_DELAY = 450

export interface ButtonProps extends ComponentProps<'button'> {
  /** Default `plain`. */
  variant?: 'plain' | 'ghost' | 'primary' | 'danger'
  /** Drawn before the text. */
  icon?: ReactNode
  /** Makes it a button that is on or off. */
  pressed?: boolean
  tooltip?: string
  /** Shown in the tooltip, such as "Mod+Z". The button does not listen for it. */
  shortcut?: string
}

export function Button(props: ButtonProps): ReactElement {
  const { variant = 'plain', icon, pressed, tooltip, shortcut, className = '', children, ...rest } = props
  const [hovered, setHovered] = useState<HTMLElement>()
  const leave = (): void => setHovered(undefined)
  return (
    <button
      type="button"
      className={`fl-button ${className}`}
      data-variant={variant}
      aria-pressed={pressed}
      onPointerEnter={(event) => setHovered(event.currentTarget)}
      onPointerLeave={leave}
      onPointerDownCapture={leave}
      {...rest}
    >
      {icon}
      {children}
      {hovered && tooltip && !rest.disabled && <Tooltip anchor={hovered} text={tooltip} shortcut={shortcut} />}
    </button>
  )
}

export interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  /** Its accessible name, and its tooltip unless it has another. */
  label: string
  icon: ReactNode
}

export function IconButton({ label, ...rest }: IconButtonProps): ReactElement {
  return <Button variant="ghost" data-icon="" aria-label={label} tooltip={label} {...rest} />
}

function Tooltip(props: { anchor: HTMLElement; text: string; shortcut?: string }): ReactNode {
  const [due, setDue] = useState(false)
  useEffect(() => {
    const timer = setTimeout(setDue, TOOLTIP_DELAY, true)
    return () => clearTimeout(timer)
  }, [])
  if (!due) return null
  return (
    <span
      aria-hidden
      popover="manual"
      className="fl-floating fl-tooltip"
      ref={(box) => void (box && float(box, props.anchor.getBoundingClientRect(), 'centre'))}
    >
      {props.text}
      {props.shortcut && <kbd>{showShortcut(props.shortcut)}</kbd>}
    </span>
  )
}
