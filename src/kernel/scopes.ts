/** Whether a scoped name belongs to a level, or to one inside it. Everything is within the empty scope. */
export const isWithinScope = (name: string, scope: string): boolean => !scope || name.startsWith(`${scope}/`)

/** The same, or the name is that of the level itself. */
export const isAtOrWithinScope = (name: string, scope: string): boolean => name === scope || isWithinScope(name, scope)
