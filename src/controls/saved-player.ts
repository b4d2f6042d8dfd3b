import type { Object3D } from 'three'
import { is, RestoreOrder, SavedState, type Shaped } from '../contracts/saved.js'
import type { Engine } from '../kernel/engine.js'
import type { Player } from './player.js'

const savedLook = is.object({ yaw: is.number, pitch: is.number, glide: is.optional(is.numbers(3)) })

export type SavedLook = Shaped<typeof savedLook>

const isPlayer = (node: Object3D): node is Player => 'restoreLook' in node

/** Keeps in saves where the player looks, and how it glides outside `<Physics>`. Its capsule is physics' to keep. */
export class SavedPlayer {
  constructor(engine: Engine) {
    const saved = engine.system(SavedState)
    saved.addAspect({
      key: 'look',
      shape: savedLook,
      save: (node) => (isPlayer(node) ? node.saveLook() : undefined),
      restore: (node, look) => void (isPlayer(node) && node.restoreLook(look)),
    })
    // Whether the camera is the player's is known only once the cameras are restored.
    saved.addAspect({
      key: 'view',
      order: RestoreOrder.cameras + 1,
      shape: is.anything,
      save: () => undefined,
      restore: (node) => void (isPlayer(node) && node.restoreView()),
    })
  }
}
