import { toError } from '../formats/describe.js'

/** Why a slot could not be used, so that a game can tell the player in its own words. */
export class SlotError extends Error {
  override readonly name = 'SlotError'

  constructor(
    readonly reason: 'full' | 'unavailable' | 'damaged' | 'newer' | 'empty' | 'failed',
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options)
  }
}

/** What browsers throw where storage is forbidden: in a private window, a sandboxed frame, or with site data blocked. */
const FORBIDDEN = ['SecurityError', 'InvalidStateError', 'NotAllowedError']

/** Puts what the browser threw into words. `failure` is how the message begins. */
export function explain(failure: string, thrown: unknown): SlotError {
  const name = thrown instanceof DOMException || thrown instanceof Error ? thrown.name : ''
  const make = (reason: SlotError['reason'], advice: string): SlotError =>
    new SlotError(reason, `${failure}: ${advice}`, { cause: thrown })
  if (name === 'QuotaExceededError')
    return make('full', "the browser's storage is full. Remove a slot, or free some disk space.")
  if (FORBIDDEN.includes(name))
    return make('unavailable', 'the browser allows this page no storage. Leave private mode, or allow site data.')
  if (name === 'NotReadableError') return make('damaged', 'the browser has lost its data. Remove it, or save over it.')
  if (name === 'VersionError')
    return make(
      'newer',
      'a later Footlight has changed how slots are kept. Reload the page for the latest release of the game.',
    )
  if (name === 'AbortError') return make('failed', 'the browser broke off. Try again.')
  return make('failed', toError(thrown).message)
}
