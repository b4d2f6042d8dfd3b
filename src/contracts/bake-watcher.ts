import type { Object3D } from 'three'

/** Hears whether a node's saved bake is of another scene than the one inside it. Returns whether it tells the user, in place of the log. */
export type BakeWatcher = (node: Object3D & { readonly component: string }, outdated: boolean) => boolean

/** Offered by an editor. */
export const BAKE_WATCHER: { readonly name: string; readonly service?: BakeWatcher } = { name: 'bake watcher' }
