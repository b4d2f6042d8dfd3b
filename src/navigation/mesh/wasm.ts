import type Recast from '@recast-navigation/wasm'

/** One copy of Recast and Detour, with a memory of its own. */
export type Wasm = typeof Recast

/**
 * The function that starts a copy. recast-navigation's own `init` keeps one for the page, whose memory never shrinks.
 * A copy for each mesh goes whole when the mesh does, and its function can be sent to a worker as text.
 */
export const loadStarter = async (): Promise<() => Promise<Wasm>> => (await import('@recast-navigation/wasm')).default
