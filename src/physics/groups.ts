import type { GroupOptions } from '../contracts/bodies.js'
import { describe } from '../formats/describe.js'
import { quoteAll } from '../formats/near-names.js'
import { slipAdvice } from '../formats/slips.js'
import type { Engine } from '../kernel/engine.js'

const MOST_GROUPS = 16
const ALL = 0xffff

/** What names a group, for a message. */
interface Asker {
  readonly label: string
}

const QUERY: Asker = { label: 'A physics query' }

const isName = (value: unknown): boolean => typeof value === 'string'
export const isNames = (value: unknown): boolean => Array.isArray(value) && value.every(isName)

/** Gives names to Rapier's sixteen collision group bits. */
export class Groups {
  /** By bit, in the order of their first use. */
  names = ['default', 'player']
  /** The groups that a body has ever been in, and the engine's own. */
  private readonly joined = new Set(['default', 'player', 'agent'])
  /** The groups that a filter names and no body has been in, each with the first words of its warning. Null once warned of. */
  private readonly sought = new Map<string, string | null>()
  private unreviewed = false

  constructor(private readonly engine: Engine) {}

  /** Rapier's form: memberships in the high half, and the filter in the low. */
  encode({ group = 'default', collidesWith, ignores }: GroupOptions, asker?: Asker): number {
    this.unreviewed ||= !this.joined.has(group)
    this.joined.add(group)
    return ((this.mask([group]) << 16) | this.filter({ collidesWith, ignores }, asker)) >>> 0
  }

  /** For a query, which is in every group. */
  encodeQuery(options: GroupOptions, asker?: Asker): number {
    return ((ALL << 16) | this.filter(options, asker)) >>> 0
  }

  /** Warns of each empty group whose name is nearly that of one with bodies. Any other may be waiting for its first body. */
  warnOfSlips(): void {
    if (!this.unreviewed || this.engine.loading.pending) return
    this.unreviewed = false
    for (const [name, subject] of this.sought) {
      const advice = subject && !this.joined.has(name) && slipAdvice(name, this.joined)
      if (!advice) continue
      this.engine.log.warn(`${subject}, but no body is in that collision group. ${advice}`)
      this.sought.set(name, null)
    }
  }

  /** Gives the groups the bits that they had in a saved game. */
  restore(names: readonly string[]): void {
    this.names = [...new Set(['default', 'player', ...names])].slice(0, MOST_GROUPS)
  }

  private filter({ collidesWith, ignores }: GroupOptions, asker = QUERY): number {
    const met = collidesWith && this.seek(collidesWith, 'collidesWith', asker) ? this.mask(collidesWith) : ALL
    return met & ~(ignores && this.seek(ignores, 'ignores', asker) ? this.mask(ignores) : 0)
  }

  /** Notes the groups that a filter names. Returns false where it is not a list of names, which it reports. */
  private seek(names: readonly string[], option: string, asker: Asker): boolean {
    if (!isNames(names)) {
      this.engine.log.once('error', `${asker.label} has ${option} ${describe(names)}. Give a list of names.`)
      return false
    }
    for (let i = 0; i < names.length; i++) {
      const name = names[i]
      if (this.joined.has(name) || this.sought.has(name)) continue
      this.sought.set(name, `${asker.label} has "${name}" in ${option}`)
      this.unreviewed = true
    }
    return true
  }

  private mask(names: readonly string[]): number {
    let mask = 0
    for (const name of names) {
      if (!this.names.includes(name) && this.names.length < MOST_GROUPS) this.names.push(name)
      const bit = this.names.indexOf(name)
      if (bit < 0)
        this.engine.log.once(
          'error',
          `The collision group "${name}" is one too many, and counts as "default". Reuse one of ${quoteAll(this.names)}.`,
        )
      mask |= 1 << Math.max(bit, 0)
    }
    return mask
  }
}
