import { useImperativeHandle, useRef, type ComponentProps, type MouseEvent, type ReactElement } from 'react'
import { useInsideHud } from '../../hooks/hud-context.js'
import { useEngine } from '../../hooks/use-engine.js'
import { useLatest } from '../../hooks/use-latest.js'
import { useLifetime } from '../../hooks/use-lifetime.js'
import type { Engine } from '../../src/kernel/engine.js'
import { classes } from './styles.js'

export interface ButtonProps extends ComponentProps<'button'> {
  /** Called when the next tick begins, or on the next frame while the game is paused. */
  onPress?: () => void
}

/** A game's buttons, by ids that are the same in every run, so that a recorded press finds its button again. */
class Buttons {
  private readonly handlers = new Map<string, () => void>()

  constructor(engine: Engine) {
    engine.bus.on('button', ({ id }) => this.handlers.get(id)?.())
  }

  add(name: string, handler: () => void): string {
    let id = name
    for (let count = 2; this.handlers.has(id); count++) id = `${name} #${count}`
    this.handlers.set(id, handler)
    return id
  }

  remove(id: string): void {
    this.handlers.delete(id)
  }
}

/** A button whose press reaches the game through the journal, as an action does. */
export function Button({ onPress, onClick, className, ref, ...rest }: ButtonProps): ReactElement {
  useInsideHud('Button')
  const engine = useEngine()
  const element = useRef<HTMLButtonElement>(null)
  const id = useRef('')
  const latest = useLatest(onPress)
  useImperativeHandle(ref, () => element.current!, [])
  useLifetime(() => {
    const buttons = engine.system(Buttons)
    const name = rest.id ?? rest['aria-label'] ?? element.current!.textContent
    id.current = buttons.add(name, () => latest.current?.())
    return () => buttons.remove(id.current)
  }, [engine, rest.id])
  const click = (event: MouseEvent<HTMLButtonElement>): void => {
    // Left with the focus after a click, it would take the Space that is meant for a jump.
    if (event.detail > 0 && !event.currentTarget.closest('dialog, [role="dialog"]')) {
      engine.renderer?.domElement.focus({ preventScroll: true })
    }
    onClick?.(event)
    if (!event.defaultPrevented) engine.journal.post('button', { id: id.current })
  }
  return <button type="button" {...rest} ref={element} className={classes('fl-button', className)} onClick={click} />
}
