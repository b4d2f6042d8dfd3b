import { didYouMean } from '../formats/near-names.js'
import { slipAdvice } from '../formats/slips.js'

/** Tells a test driver which actions a game has. The driver may run in a page, where it can import nothing. */
export class ActionNames {
  constructor(private readonly known: () => Iterable<string>) {}

  /** What to do about an action that is neither bound, read nor among `heard`. With `slipsOnly`, any name may be in use. */
  adviceOn(name: string, heard: readonly string[], slipsOnly: boolean): string | undefined {
    const names = new Set([...this.known(), ...heard])
    if (names.has(name)) return undefined
    if (slipsOnly) return slipAdvice(name, names)
    return didYouMean(name, names) ?? 'Check its name, or mount its useAction first.'
  }
}
