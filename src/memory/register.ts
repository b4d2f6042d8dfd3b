/**
 * A set, oldest first, for things that come and go for as long as the game runs. The tables that a native Set has
 * outgrown keep what they held until a full collection, so each young collection would copy levels that have long left.
 * Here they hold only slots, which are emptied.
 */
export class Register<T extends { readonly id: number }> {
  private readonly slots = new Map<number, { member?: T }>()

  get size(): number {
    return this.slots.size
  }

  get(id: number): T | undefined {
    return this.slots.get(id)?.member
  }

  add(member: T): this {
    this.slots.set(member.id, { member })
    return this
  }

  delete({ id }: T): boolean {
    const slot = this.slots.get(id)
    if (slot) slot.member = undefined
    return this.slots.delete(id)
  }

  *[Symbol.iterator](): Generator<T> {
    for (const { member } of this.slots.values()) yield member!
  }
}
