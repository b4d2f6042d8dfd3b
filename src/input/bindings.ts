import { describe } from '../formats/describe.js'
import { suggest } from '../formats/near-names.js'

/** The engine's actions, and the physical keys and buttons that start out bound to each. */
export const DEFAULT_BINDINGS = {
  forward: ['KeyW', 'ArrowUp', 'GamepadLeftStickUp', 'GamepadUp'],
  back: ['KeyS', 'ArrowDown', 'GamepadLeftStickDown', 'GamepadDown'],
  left: ['KeyA', 'ArrowLeft', 'GamepadLeftStickLeft', 'GamepadLeft'],
  right: ['KeyD', 'ArrowRight', 'GamepadLeftStickRight', 'GamepadRight'],
  sprint: ['ShiftLeft', 'ShiftRight', 'GamepadLeftStick', 'GamepadLB'],
  jump: ['Space', 'GamepadA'],
  crouch: ['KeyC', 'GamepadB'],
  primary: ['MouseLeft', 'GamepadRT'],
  secondary: ['MouseRight', 'GamepadLT'],
  use: ['KeyE', 'GamepadX'],
  pause: ['Escape', 'KeyP', 'GamepadStart'],
} as const

/** One of the engine's actions, or the game's own. */
export type ActionName = keyof typeof DEFAULT_BINDINGS | (string & {})

/** By `MouseEvent.button`. */
export const MOUSE_BUTTONS = ['MouseLeft', 'MouseMiddle', 'MouseRight', 'MouseBack', 'MouseForward'] as const

/** The buttons of the standard mapping by index, then the four directions of each stick. */
export const GAMEPAD_CODES: readonly string[] = /* @__PURE__ */ (
  'A B X Y LB RB LT RT Select Start LeftStick RightStick Up Down Left Right Home ' +
  'LeftStickLeft LeftStickRight LeftStickUp LeftStickDown RightStickLeft RightStickRight RightStickUp RightStickDown'
)
  .split(' ')
  .map((name) => `Gamepad${name}`)

/** Why a code can never be pressed, if it cannot. The usual slip is the character where the physical key is meant. */
export function codeFault(code: unknown): string | undefined {
  if (typeof code === 'string' && code.startsWith('Gamepad') && !GAMEPAD_CODES.includes(code)) {
    return `${describe(code)} is not on a gamepad. ${suggest(code, GAMEPAD_CODES)}`
  }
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
