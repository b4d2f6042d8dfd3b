import { SceneNode } from '../scene/node.js'

/** What a `<Level>` is in the scene, and what its `ref` gives. */
export class LevelObject extends SceneNode {
  override readonly component: string = 'Level'
}
