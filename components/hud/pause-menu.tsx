import { useState, type ReactElement } from 'react'
import { useInsideHud } from '../../hooks/hud-context.js'
import { useAction } from '../../hooks/use-action.js'
import { useEngine } from '../../hooks/use-engine.js'
import { useInput } from '../../hooks/use-input.js'
import { useLatest } from '../../hooks/use-latest.js'
import { useLifetime } from '../../hooks/use-lifetime.js'
import { Residue } from '../../src/kernel/residue.js'
import { Button } from './button.js'
import { Menu, type MenuProps } from './menu.js'

export interface PauseMenuProps extends Omit<MenuProps, 'title' | 'onClose'> {
  /** Its heading and accessible name. Default `Paused`. */
  title?: string
  /** The text of its first button. Default `Resume`. */
  resumeLabel?: string
  /** Whether it is open, for a game that decides that itself. Default: the `pause` action opens and closes it. */
  open?: boolean
  /** Called when the player opens or closes it. */
  onOpenChange?: (open: boolean) => void
}

/** A `<Menu>` that the `pause` action opens, unless another is open. It shows Resume and then its children. */
export function PauseMenu(props: PauseMenuProps): ReactElement | null {
  const { title = 'Paused', resumeLabel = 'Resume', open, onOpenChange, children, ...rest } = props
  useInsideHud('PauseMenu')
  const { menus } = useInput()
  const [opened, setOpened] = useState(false)
  const shown = open ?? opened
  const change = (next: boolean): void => {
    setOpened(next)
    onOpenChange?.(next)
  }
  const residue = useEngine().system(Residue)
  const latest = useLatest({ shown, change })
  useLifetime(
    () =>
      residue.add('pause menu', {
        read: () => latest.current.shown || undefined,
        write: (value) => (value === true) !== latest.current.shown && latest.current.change(value === true),
      }),
    [residue],
  )
  useAction('pause', () => menus.length === Number(shown) && change(!shown))
  if (!shown) return null
  return (
    <Menu {...rest} title={title} onClose={() => change(false)}>
      <Button onPress={() => change(false)}>{resumeLabel}</Button>
      {children}
    </Menu>
  )
}
