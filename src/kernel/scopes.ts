/** Whether a scoped name belongs to a level, or to one inside it. Everything is within the empty scope. */
export const isWithinScope = (name: string, scope: string): boolean => !scope || name.startsWith(`${scope}/`)

/** The same, or the name is that of the level itself. */
export const isAtOrWithinScope = (name: string, scope: string): boolean => name === scope || isWithinScope(name, scope)

/** The entries of a table that belong to a level, or to one inside it. */
export const entriesWithin = <T>(table: Record<string, T>, scope: string): [string, T][] =>
  Object.entries(table).filter(([name]) => isWithinScope(name, scope))
