import { useEffect } from 'react'
import { flushSync } from 'react-dom'
import { useLatest } from '../../hooks/use-latest.js'
import type { EditSession } from '../../src/editing/session.js'
import { paste, type Commands } from './commands.js'

const TYPING = 'input:not([type=checkbox], [type=color], [type=range], [type=radio]), textarea, [contenteditable]'
/** They take every key for themselves. */
const MODAL = 'dialog, [role=menu]'

/** A key press as commands name it. A letter of another alphabet goes by its place on the keyboard. */
export function keysOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  if (key === '?') return key
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : /^\p{L}$/u.test(key) ? code.replace('Key', '') : undefined
  const held = [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', shiftKey && 'Shift']
  return [...held, letter ?? key.replace('Arrow', '').replace('Escape', 'Esc')].filter(Boolean).join('+')
}

/** Runs commands for keys that are pressed in `root`, or nowhere in particular after it was last clicked. */
export function useShortcuts(root: HTMLElement | null, session: EditSession, given: Commands): void {
  const latest = useLatest(given)
  useEffect(() => {
    if (!root) return undefined
    const page = root.ownerDocument
    let [wasClicked, buttons] = [true, 0]
    const targetOf = (event: Event): Element | undefined => {
      const target = event.composedPath()[0] as Element
      const isOurs = root.contains(target) || (target === page.body && wasClicked)
      return isOurs && !event.defaultPrevented && !target.closest(MODAL) ? target : undefined
    }
    const onPointer = (event: MouseEvent): void => {
      buttons = event.type === 'drop' || event.type === 'dragend' ? 0 : event.buttons
      if (event.type === 'pointerdown') wasClicked = event.composedPath().includes(root)
    }
    const onKey = (event: KeyboardEvent): void => {
      const target = targetOf(event)
      if (!target || event.isComposing || !event.key) return
      const [commands, name] = [latest.current, keysOf(event)]
      const command = Object.values(commands).find(({ keys }) => keys.includes(name))
      if (!command || command === commands.paste) return
      if (session.state.playing && command !== commands.play) return
      // With a button down, keys belong to the drag: they fly the camera, or cancel a gizmo.
      if (buttons !== 0 && !session.state.playing) return
      if (target.matches(TYPING)) return
      if (target.matches('select') && !name.startsWith('Mod+')) return
      if (command === commands.copy && page.getSelection()?.toString()) return
      event.preventDefault()
      const repeats = [commands.undo, commands.redo, commands.up, commands.down].includes(command)
      if (!event.repeat || repeats) command.run()
    }
    // Fields and dialogs keep their keys, but the browser would offer to print the page or to save it, which looks like success.
    const onKeyFirst = (event: KeyboardEvent): void => {
      const target = event.composedPath()[0] as HTMLElement
      if (!root.contains(target) || !event.key || session.state.playing) return
      const { save, play } = latest.current
      const command = [save, play].find(({ keys }) => keys.includes(keysOf(event)))
      if (!command || !(target.matches(TYPING) || target.closest(MODAL))) return
      event.preventDefault()
      if (event.repeat || target.closest(MODAL)) return
      flushSync(() => target.blur())
      const isRefused = target.matches('[aria-invalid=true]')
      if (isRefused || command === save) target.focus()
      if (isRefused) session.tell('warning', 'What you typed does not fit. Mend it, or drop it with Esc.')
      else command.run()
    }
    // Only this event may read the clipboard without asking.
    const onPaste = (event: ClipboardEvent): void => {
      const target = targetOf(event)
      if (!target || page.activeElement?.matches(TYPING) || session.state.playing) return
      event.preventDefault()
      const text = event.clipboardData?.getData('text/plain')
      paste(session, text?.trimStart().startsWith('<') ? text : undefined)
    }
    // In Firefox the last pointer event of a drag and drop has its button down. A row that the drop removes gets no dragend.
    const pointerEvents = ['pointerdown', 'pointermove', 'pointerup', 'pointercancel', 'drop', 'dragend'] as const
    for (const type of pointerEvents) page.addEventListener(type, onPointer, true)
    page.addEventListener('keydown', onKeyFirst, true)
    page.addEventListener('keydown', onKey)
    page.addEventListener('paste', onPaste)
    return () => {
      for (const type of pointerEvents) page.removeEventListener(type, onPointer, true)
      page.removeEventListener('keydown', onKeyFirst, true)
      page.removeEventListener('keydown', onKey)
      page.removeEventListener('paste', onPaste)
    }
  }, [root, session, latest])
}
