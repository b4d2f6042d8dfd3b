import { useCallback, type ComponentProps, type ReactElement } from 'react'
import { adoptStyles } from '../../src/input/surroundings.js'
import { scoped, THEME } from './theme.js'

export interface ToolRootProps extends ComponentProps<'div'> {
  /** The tool's own rules, which apply only inside a tool. */
  css?: string
}

/** A column that fills its parent and holds a tool, with the theme's variables and classes. */
export function ToolRoot({ css = '', className = '', children, ...rest }: ToolRootProps): ReactElement {
  const dress = useCallback((inside: HTMLElement) => adoptStyles(inside, THEME + scoped(css)), [css])
  return (
    <div className={`fl-root ${className}`} {...rest}>
      {/* First, so that the styles are in place before any child measures itself. */}
      <span hidden ref={dress} />
      {children}
    </div>
  )
}
