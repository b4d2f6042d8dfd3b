import { useLayoutEffect, useRef, useState, type ComponentProps, type KeyboardEvent, type ReactElement } from 'react'
import { useInsideHud } from '../../hooks/hud-context.js'
import { useAction } from '../../hooks/use-action.js'
import { useEngine } from '../../hooks/use-engine.js'
import { useInput } from '../../hooks/use-input.js'
import { useLatest } from '../../hooks/use-latest.js'
import { useLifetime } from '../../hooks/use-lifetime.js'
import { Button } from './button.js'
import { keepsArrows, moveFocus, workByGamepad } from './menu-focus.js'
import { classes } from './styles.js'

export interface PauseMenuProps extends Omit<ComponentProps<'div'>, 'ref'> {
  /** Its heading and accessible name. Default `Paused`. */
  title?: string
  /** The text of its first button. Default `Resume`. */
  resumeLabel?: string
  /** Whether it is open, for a game that decides that itself. Default: the `pause` action opens and closes it. */
  open?: boolean
  /** Called when the player opens or closes it. */
  onOpenChange?: (open: boolean) => void
}

type DialogProps = Omit<PauseMenuProps, 'open' | 'onOpenChange'> & { onResume: () => void }

function Dialog({
  title = 'Paused',
  resumeLabel = 'Resume',
  onResume,
  className,
  children,
  ...rest
}: DialogProps): ReactElement {
  const engine = useEngine()
  const input = useInput()
  const menu = useRef<HTMLDivElement>(null)
  const resume = useRef<HTMLButtonElement>(null)
  const escaping = useRef(false)

  useLifetime(() => {
    const unpause = engine.holdPause()
    const hear = (code: string): boolean => {
      if (code === 'GamepadB') resume.current?.click()
      return code === 'GamepadB' || (menu.current !== null && workByGamepad(menu.current, code))
    }
    input.menus.push(hear)
    input.unlock()
    return () => {
      unpause()
      input.menus.splice(input.menus.indexOf(hear), 1)
      // React puts the focus back where it was when this commit ends.
      engine.loop.defer(() => {
        if (engine.disposed || input.menus.length > 0) return
        engine.renderer?.domElement.focus({ preventScroll: true })
        if (!engine.paused) input.pointer?.restore()
      })
    }
  }, [engine, input])
  useLayoutEffect(() => resume.current?.focus({ preventScroll: true }), [])

  const keyDown = (event: KeyboardEvent): void => {
    const { key } = event
    if (input.isCapturing || event.defaultPrevented || event.nativeEvent.isComposing) return
    const arrow = /^Arrow(Up|Down)$/.test(key) && !keepsArrows(event.target as Element)
    if (key === 'Escape') escaping.current ||= !event.repeat
    else if (key === 'Tab' || arrow) moveFocus(menu.current!, key === 'ArrowUp' || (!arrow && event.shiftKey) ? -1 : 1)
    // A jump that was held as the menu opened must not close it.
    else if (!(key === ' ' && event.repeat && event.target === resume.current)) return
    event.preventDefault()
    event.stopPropagation()
  }
  // It closes as Esc comes up, because a browser would end a pointer lock that began while Esc was down.
  const keyUp = ({ key }: KeyboardEvent): void => {
    if (key !== 'Escape' || !escaping.current) return
    escaping.current = false
    resume.current?.click()
  }
  return (
    <div
      className="fl-backdrop"
      onKeyDown={keyDown}
      onKeyUp={keyUp}
      onMouseDown={(event) => void (event.target === event.currentTarget && event.preventDefault())}
    >
      <div
        role="dialog"
        aria-modal
        aria-label={title}
        tabIndex={-1}
        {...rest}
        ref={menu}
        className={classes('fl-menu', className)}
      >
        <h2 className="fl-title">{title}</h2>
        <Button ref={resume} onPress={onResume}>
          {resumeLabel}
        </Button>
        {children}
      </div>
    </div>
  )
}

/** Opens on the `pause` action. It pauses the game and frees the pointer, and shows Resume and then its children. */
export function PauseMenu({ open, onOpenChange, ...rest }: PauseMenuProps): ReactElement | null {
  useInsideHud('PauseMenu')
  const [opened, setOpened] = useState(false)
  const shown = open ?? opened
  const change = (next: boolean): void => {
    setOpened(next)
    onOpenChange?.(next)
  }
  const { residue } = useEngine().journal
  const latest = useLatest({ shown, change })
  useLifetime(
    () =>
      residue.add('pause menu', {
        read: () => latest.current.shown || undefined,
        write: (value) => (value === true) !== latest.current.shown && latest.current.change(value === true),
      }),
    [residue],
  )
  useAction('pause', () => change(!shown))
  return shown ? <Dialog {...rest} onResume={() => change(false)} /> : null
}
