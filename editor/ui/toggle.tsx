import type { ReactElement } from 'react'

export interface ToggleProps {
  label: string
  /** Keeps the label for screen readers only. Default false. */
  hideLabel?: boolean
  checked: boolean
  onChange: (checked: boolean) => void
  disabled?: boolean
  id?: string
}

/** A switch. */
export function Toggle({ label, hideLabel, onChange, ...rest }: ToggleProps): ReactElement {
  return (
    <label className="fl-toggle">
      <input
        type="checkbox"
        role="switch"
        aria-label={label}
        onChange={(event) => onChange(event.target.checked)}
        {...rest}
      />
      {!hideLabel && label}
    </label>
  )
}
