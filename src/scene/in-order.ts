import type { Roster } from './roster.js'

/** The members, with those in `order` first and in that order. */
export function inOrder<T>(members: readonly T[], order: readonly unknown[]): T[] {
  const all = new Set<unknown>(members)
  return [...new Set([...order.filter((item): item is T => all.has(item)), ...members])]
}

/** Puts the members in `order` first, as they were in a saved game. */
export function arrange<T extends object>(roster: Roster<T>, order: readonly unknown[]): void {
  const members = inOrder(roster.items, order)
  for (const member of members) roster.delete(member)
  for (const member of members) roster.add(member)
}

/** Puts the members in the order of their names in a list. The rest come last. */
export function arrangeByName<T extends object>(
  roster: Roster<T>,
  names: readonly string[],
  nameOf: (member: T) => string,
): void {
  const ranks = new Map(names.map((name, rank) => [name, rank]))
  const rankOf = (member: T): number => ranks.get(nameOf(member)) ?? names.length
  arrange(
    roster,
    roster.items.toSorted((a, b) => rankOf(a) - rankOf(b)),
  )
}
