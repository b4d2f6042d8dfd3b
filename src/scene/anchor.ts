import { Matrix4, type Object3D } from 'three'
import type { SceneNode } from './node.js'

const IDENTITY = new Matrix4()

/** Whether an object is in `scene` with nothing above it hidden. */
export function isShownIn(scene: Object3D, object: Object3D | null): boolean {
  // A node's `visible` is false in the middle of a draw when something else draws it.
  for (
    let at: (Object3D & { ownVisible?: boolean }) | null = object;
    at && (at.ownVisible ?? at.visible);
    at = at.parent
  ) {
    if (at === scene) return true
  }
  return false
}

/** Watches one parent on behalf of all the nodes under it, so that 10,000 static siblings cost one comparison. */
export class Anchor {
  readonly nodes = new Set<SceneNode>()
  /** Rises whenever the parent's world matrix is seen to have changed. */
  version = 0
  /** The pass over the scene in which the matrix was last compared. */
  pass = -1
  shown = false
  /** Whether one of its nodes has begun or ceased to rest. */
  restChanged = false
  /** Whether the parent's space is the world's, as the scene's is. */
  isWorld = true
  private readonly world = new Matrix4()

  constructor(readonly parent: Object3D) {}

  /** Tells its nodes if the parent has been hidden or shown. */
  reveal(shown: boolean): void {
    if (shown === this.shown) return
    this.shown = shown
    for (const node of this.nodes) node.touch()
  }

  compare(pass: number): void {
    // Outside a pass, anyone may have moved the parent since the last look.
    this.pass = pass === 0 ? -1 : pass
    if (this.world.equals(this.parent.matrixWorld)) return
    this.world.copy(this.parent.matrixWorld)
    this.isWorld = this.world.equals(IDENTITY)
    this.version++
  }
}
