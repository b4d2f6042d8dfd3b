import { describe } from '../formats/describe.js'

/** The engine's actions, and the physical keys and buttons that start out bound to each. */
export const DEFAULT_BINDINGS = {
  forward: ['KeyW', 'ArrowUp'],
  back: ['KeyS', 'ArrowDown'],
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  sprint: ['ShiftLeft', 'ShiftRight'],
  jump: ['Space'],
  crouch: ['KeyC'],
  primary: ['MouseLeft'],
  secondary: ['MouseRight'],
  use: ['KeyE'],
  pause: ['Escape', 'KeyP'],
} as const

/** One of the engine's actions, or the game's own. */
export type ActionName = keyof typeof DEFAULT_BINDINGS | (string & {})

/** By `MouseEvent.button`. */
export const MOUSE_BUTTONS = ['MouseLeft', 'MouseMiddle', 'MouseRight', 'MouseBack', 'MouseForward'] as const

/** Why a code can never be pressed, if it cannot. The usual slip is the character where the physical key is meant. */
export function codeFault(code: unknown): string | undefined {
  if (typeof code === 'string' && /^[A-Z][A-Za-z0-9]+$/.test(code) && !/^(Shift|Control|Alt|Meta)$/.test(code)) {
    return undefined
  }
  const text = String(code)
  let meant = 'KeyW'
  if (/^[a-z]$/i.test(text)) meant = `Key${text.toUpperCase()}`
  else if (/^\d$/.test(text)) meant = `Digit${text}`
  else if (/^( |space)$/.test(text)) meant = 'Space'
  else if (/^(Shift|Control|Alt|Meta)$/.test(text)) meant = `${text}Left`
  return `${describe(code)} is not a physical key. Use a KeyboardEvent.code such as "${meant}", or a button such as "MouseLeft".`
}
