import { useLayoutEffect, useRef, type ComponentProps, type KeyboardEvent, type ReactElement } from 'react'
import { useInsideHud } from '../../hooks/hud-context.js'
import { useEngine } from '../../hooks/use-engine.js'
import { useInput } from '../../hooks/use-input.js'
import { useLatest } from '../../hooks/use-latest.js'
import { useLifetime } from '../../hooks/use-lifetime.js'
import { focusedIn, focusFirst, keepFocus, keepsArrows, moveFocus, workByGamepad } from './menu-focus.js'
import { classes } from './styles.js'
import { usePress } from './use-press.js'

export interface MenuProps extends Omit<ComponentProps<'div'>, 'ref'> {
  /** Its heading and accessible name. */
  title: string
  /** Called, as a button's `onPress` is, for Esc or a gamepad's B. Without it they do nothing. */
  onClose?: () => void
}

/** A title, options or ending screen. While it is mounted the game is paused, the pointer is free and it has the focus. */
export function Menu({ title, onClose, className, children, ...rest }: MenuProps): ReactElement {
  useInsideHud('Menu')
  const engine = useEngine()
  const input = useInput()
  const menu = useRef<HTMLDivElement>(null)
  /** Whether Esc went down in it, whether any key has, and whether the mouse was used last. */
  const hands = useRef({ escaping: false, typed: false, clicked: false }).current
  const close = useLatest(usePress(onClose, rest.id, () => `Close ${title}`))
  const hear = useRef((code: string): boolean => {
    if (code === 'GamepadB') close.current()
    return code === 'GamepadB' || (menu.current !== null && workByGamepad(menu.current, code))
  }).current

  useLifetime(() => {
    const unpause = engine.holdPause()
    const opener = focusedIn(menu.current!)
    input.menus.push(hear)
    input.unlock()
    focusFirst(menu.current!)
    const letGo = keepFocus(menu.current!, () => input.menus.at(-1) === hear)
    return () => {
      letGo()
      unpause()
      input.menus.splice(input.menus.indexOf(hear), 1)
      const handBack = (): void => {
        // A load or a restart that removes a menu holds the game paused a little longer.
        if (engine.saving) return void engine.saving.then(handBack)
        if (engine.disposed) return
        if (input.menus.length > 0) return void (opener?.closest('.fl-menu') && opener.focus({ preventScroll: true }))
        engine.renderer?.domElement.focus({ preventScroll: true })
        if (engine.paused) return
        if (hands.clicked) input.pointer?.request()
        else input.pointer?.restore()
      }
      // React puts the focus back where it was when this commit ends.
      engine.loop.defer(handBack)
    }
  }, [engine, input])
  // The control that opened a menu over this one may have gone before that menu does.
  useLayoutEffect(() => {
    if (input.menus.at(-1) === hear && focusedIn(menu.current!) === menu.current!.ownerDocument.body)
      focusFirst(menu.current!)
  })

  const keyDown = (event: KeyboardEvent): void => {
    const { key, repeat } = event
    if (input.isCapturing || event.defaultPrevented || event.nativeEvent.isComposing) return
    hands.typed ||= !repeat
    hands.clicked = false
    const arrow = /^Arrow(Up|Down)$/.test(key) && !keepsArrows(event.target as Element)
    if (key === 'Escape') hands.escaping ||= !repeat
    else if (key === 'Tab' || arrow) moveFocus(menu.current!, key === 'ArrowUp' || (!arrow && event.shiftKey) ? -1 : 1)
    // A jump that was held as the menu opened must not press its first button.
    else if (hands.typed || (key !== ' ' && key !== 'Enter')) return
    event.preventDefault()
    event.stopPropagation()
  }
  // It closes as Esc comes up, because a browser would end a pointer lock that began while Esc was down.
  const keyUp = ({ key }: KeyboardEvent): void => {
    if (key !== 'Escape' || !hands.escaping) return
    hands.escaping = false
    close.current()
  }
  return (
    <div
      className="fl-backdrop"
      onKeyDown={keyDown}
      onKeyUp={keyUp}
      onPointerDown={({ pointerType }) => void (hands.clicked = pointerType === 'mouse')}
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
        {children}
      </div>
    </div>
  )
}
