import { useEffect, useEffectEvent } from 'react'
import { frameOf, isInGame } from '../../src/input/surroundings.js'

const FIELD = 'input:not([type=checkbox], [type=range]), textarea, [contenteditable]'

/** Calls `toggle` when the key is pressed in this game or its inspector, unless it is being typed into a field. */
export function useToggleKey(code: string | null, canvas: Element, host: Element, toggle: () => void): void {
  const keyDown = useEffectEvent((event: KeyboardEvent, clicked: boolean) => {
    const [target] = event.composedPath()
    if (event.code !== code || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return
    if (!(target instanceof Element)) return
    // A game that reads no input never has the focus, so among several it is the one that was clicked last.
    const unfocused = target === canvas.ownerDocument.body
    if (!(host.contains(target) || isInGame(canvas, target) || (unfocused && clicked))) return
    if (target.matches(FIELD) && !/^F\d+$/.test(event.code)) return
    event.preventDefault()
    event.stopPropagation()
    toggle()
  })
  useEffect(() => {
    const page = canvas.ownerDocument
    const listening = new AbortController()
    const options = { capture: true, signal: listening.signal }
    const parts: EventTarget[] = [frameOf(canvas) ?? canvas, host]
    let clicked = false
    const note = (event: Event): void => void (clicked = event.composedPath().some((each) => parts.includes(each)))
    page.addEventListener('pointerdown', note, options)
    page.addEventListener('keydown', (event) => keyDown(event, clicked), options)
    return () => listening.abort()
  }, [canvas, host])
}
