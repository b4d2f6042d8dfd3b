import type { Object3D } from 'three'

/** Stands between r3f and a node's pointer handler, such as `onClick`. It calls `handle`, or keeps the event from it. */
export type PointerGate = (node: Object3D, handler: string, event: object, handle: () => void) => void

/** Offered once a game has been recorded or played back. */
export const POINTER_GATE: { readonly name: string; readonly service?: PointerGate } = { name: 'pointer gate' }
