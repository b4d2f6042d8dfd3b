import type { GroupOptions } from '../contracts/bodies.js'
import { quoteAll } from '../formats/near-names.js'
import type { Log } from '../kernel/log.js'

const MOST_GROUPS = 16
const ALL = 0xffff

/** Gives names to Rapier's sixteen collision group bits. */
export class Groups {
  /** By bit, in the order of their first use. */
  names = ['default', 'player']

  constructor(private readonly log: Log) {}

  /** Rapier's form: memberships in the high half, and the filter in the low. */
  encode({ group = 'default', collidesWith, ignores }: GroupOptions): number {
    return ((this.mask([group]) << 16) | this.filter({ collidesWith, ignores })) >>> 0
  }

  /** For a query, which is in every group. */
  encodeQuery(options: GroupOptions): number {
    return ((ALL << 16) | this.filter(options)) >>> 0
  }

  /** Gives the groups the bits that they had in a saved game. */
  restore(names: readonly string[]): void {
    this.names = [...new Set(['default', 'player', ...names])].slice(0, MOST_GROUPS)
  }

  private filter({ collidesWith, ignores }: GroupOptions): number {
    return (collidesWith ? this.mask(collidesWith) : ALL) & ~(ignores ? this.mask(ignores) : 0)
  }

  private mask(names: readonly string[]): number {
    let mask = 0
    for (const name of names) {
      if (!this.names.includes(name) && this.names.length < MOST_GROUPS) this.names.push(name)
      const bit = this.names.indexOf(name)
      if (bit < 0)
        this.log.once(
          'error',
          `The collision group "${name}" is one too many, and counts as "default". Reuse one of ${quoteAll(this.names)}.`,
        )
      mask |= 1 << Math.max(bit, 0)
    }
    return mask
  }
}
