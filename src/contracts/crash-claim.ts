/** Answers for an error that the scene threw while rendering, in place of the game. `retry` mounts the scene again. */
export type CrashClaim = (error: unknown, retry: () => void) => void

/** Offered while a load can still be undone, so that a save whose state makes the scene throw is refused. */
export const CRASH_CLAIM: { readonly name: string; readonly service?: CrashClaim } = { name: 'crash claim' }
