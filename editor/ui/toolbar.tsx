import type { ComponentProps, ReactElement } from 'react'

/** A row of controls. */
export function Toolbar({ label, className = '', ...rest }: ComponentProps<'div'> & { label: string }): ReactElement {
  return <div role="toolbar" aria-label={label} className={`fl-toolbar ${className}`} {...rest} />
}

/** A line between groups of controls. */
export const Divider = (): ReactElement => <span role="separator" aria-orientation="vertical" className="fl-divider" />

/** Pushes what follows to the far end of a row. */
export const Spacer = (): ReactElement => <span className="fl-spacer" />
