import { describe } from '../formats/describe.js'
import { didYouMean, suggest } from '../formats/near-names.js'
import { codeMeant, KEY_CODES } from './key-codes.js'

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

/** What is wrong with a code, if anything is. The usual slip is the character where the physical key is meant. */
export function codeFault(code: unknown): string | undefined {
  const text = String(code)
  const known = [...KEY_CODES, ...MOUSE_BUTTONS]
  if (typeof code === 'string' && (known.includes(code) || GAMEPAD_CODES.includes(code))) return undefined
  if (/^gamepad/i.test(text)) return `${describe(code)} is not on a gamepad. ${suggest(text, GAMEPAD_CODES)}`
  const meant = codeMeant(text)
  const advice =
    (meant ? `Did you mean "${meant}"?` : text.length > 1 && didYouMean(text, known)) ||
    'Use a KeyboardEvent.code such as "KeyW", or a button such as "MouseLeft".'
  return `${describe(code)} is not a physical key. ${advice}`
}

/** Whether some rare keyboard might give a code that is not on the list. */
export const mayBeRareKey = (code: unknown): boolean =>
  typeof code === 'string' && /^(?!Gamepad|Mouse)[A-Z][A-Za-z\d]+$/.test(code) && !codeMeant(code)
