import type { Engine } from '../kernel/engine.js'
import { steady, stickGain } from './analogue.js'
import { GAMEPAD_CODES } from './bindings.js'
import type { Input } from './input.js'
import type { PointerLock } from './pointer-lock.js'
import { isInGame } from './surroundings.js'

const BUTTONS = 17
const RIGHT_STICK = BUTTONS + 4
/** The mouse movement that a full right stick stands for, in pixels per second: 3 rad/s at the default sensitivity. */
const LOOK_SPEED = 1500
/** Looking up and down is slower, as a share of that. */
const PITCH_SHARE = 0.7
/** How far a stick or trigger must go to work a menu or be captured. */
const FIRM = 0.5
const NONE: readonly Gamepad[] = []

/** Where gamepads come from. */
export interface PadSource {
  read(): readonly (Gamepad | null)[]
  /** Whether they are this game's to hear. */
  focused(): boolean
}

export function padsOfPage(canvas: HTMLCanvasElement, pointer: PointerLock): PadSource {
  const page = canvas.ownerDocument
  let forbidden = false
  return {
    read() {
      try {
        return (forbidden ? NONE : page.defaultView?.navigator.getGamepads?.()) ?? NONE
      } catch {
        // A frame's permissions policy forbids them.
        forbidden = true
        return NONE
      }
    },
    focused() {
      const focus = (canvas.getRootNode() as Document | ShadowRoot).activeElement ?? page.activeElement
      return page.hasFocus() && (pointer.locked || isInGame(canvas, focus))
    },
  }
}

/** Polls every gamepad, as if they were one, and reports what has changed. */
export class Gamepads {
  private readonly raw = new Float64Array(GAMEPAD_CODES.length)
  private readonly levels = new Float64Array(GAMEPAD_CODES.length)
  /** A press that a menu or `capture` took is kept from the game until it ends. */
  private readonly taken = new Uint8Array(GAMEPAD_CODES.length)

  constructor(
    private readonly input: Input,
    private readonly engine: Engine,
    private readonly source: PadSource,
  ) {}

  poll(): void {
    const { raw, source } = this
    const pads = source.read()
    raw.fill(0)
    for (let i = 0; i < pads.length; i++) {
      const pad = pads[i]
      // Without the standard mapping, an axis may be a pedal that rests at -1.
      if (pad?.connected && pad.mapping === 'standard') this.add(pad)
    }
    let moved = false
    for (let i = 0; i < raw.length; i++) moved ||= raw[i] > 0
    if (moved && !source.focused()) raw.fill(0)
    for (let i = 0; i < raw.length; i++) if (raw[i] > 0 || this.levels[i] > 0) this.update(i)
    if (moved) this.look()
  }

  private add({ buttons, axes }: Gamepad): void {
    const { raw } = this
    for (let i = 0; i < BUTTONS && i < buttons.length; i++) {
      raw[i] = Math.max(raw[i], buttons[i].value || Number(buttons[i].pressed))
    }
    for (let axis = 0; axis < 4; axis++) {
      const value = axes[axis] * stickGain(axes[axis & 2], axes[axis | 1]) || 0
      const at = BUTTONS + axis * 2 + (value < 0 ? 0 : 1)
      raw[at] = Math.max(raw[at], Math.abs(value))
    }
  }

  private update(index: number): void {
    const { input, levels, taken } = this
    const code = GAMEPAD_CODES[index]
    const last = levels[index]
    const level = (levels[index] = steady(this.raw[index], last))
    if (level === last) return
    if (level === 0) taken[index] = 0
    else if (taken[index]) return
    else if (input.isCapturing || input.menus.length > 0) {
      const pressed = level >= FIRM && last < FIRM
      // One that the game had before the menu opened must be true when that closes.
      if (!pressed && !input.isCapturing && input.isDown(code)) input.report(code, level)
      if (!pressed) return
      taken[index] = Number(input.isCapturing ? input.report(code, level) : input.menus.at(-1)!(code))
      if (taken[index]) return
    }
    input.report(code, level)
  }

  private look(): void {
    const { raw, input, engine } = this
    if (engine.paused || input.pointer?.wanted === false) return
    const x = raw[RIGHT_STICK + 1] - raw[RIGHT_STICK]
    const y = raw[RIGHT_STICK + 3] - raw[RIGHT_STICK + 2]
    // Speed goes with the square of the push, which leaves room for fine aim.
    const pixels = Math.sqrt(x * x + y * y) * LOOK_SPEED * input.stickLookSpeed * engine.loop.elapsed
    input.mouse.x += x * pixels
    input.mouse.y += y * pixels * PITCH_SHARE
  }
}
