import type { Object3D } from 'three'
import { is, RestoreOrder, SavedState } from '../contracts/saved.js'
import type { Engine } from '../kernel/engine.js'
import type { Player } from './player.js'

const isPlayer = (node: Object3D): node is Player => 'restoreLook' in node

/** Keeps in saves where the player looks. Its capsule is physics' to keep. */
export class SavedPlayer {
  constructor(engine: Engine) {
    const saved = engine.system(SavedState)
    saved.addAspect({
      key: 'look',
      shape: is.object({ yaw: is.number, pitch: is.number }),
      save: (node) => (isPlayer(node) ? { yaw: node.yaw, pitch: node.pitch } : undefined),
      restore: (node, angles) => void (isPlayer(node) && node.restoreLook(angles)),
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
