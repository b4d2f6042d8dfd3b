import type { SceneNode } from './node.js'

/** Suspense hides an object through its `visible`, and r3f keeps here the value that it will put back. */
type Suspendable = SceneNode & {
  __r3f?: { isHidden: boolean; previousVisible?: boolean }
}

/** A node's `visible` as the game left it, whether or not Suspense is hiding it. */
export function readVisibility({ __r3f: instance, ownVisible }: Suspendable): boolean {
  return instance?.isHidden ? (instance.previousVisible ?? true) : ownVisible
}

/** Sets a node's `visible`, for when Suspense has stopped hiding it if it does now. */
export function writeVisibility(node: Suspendable, visible: boolean): void {
  const { __r3f: instance } = node
  if (instance?.isHidden) instance.previousVisible = visible
  else node.visible = visible
}
