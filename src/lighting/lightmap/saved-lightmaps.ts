import { is, RestoreOrder, SavedState } from '../../contracts/saved.js'
import type { Engine } from '../../kernel/engine.js'
import { Stage } from '../../scene/stage.js'
import { LightmapObject } from './lightmap-node.js'

/** A save holds no bake. Once a load has put all else back, each `<Lightmap>` shows the one that fits. */
export class SavedLightmaps {
  readonly dispose: () => void

  constructor(engine: Engine) {
    this.dispose = engine.system(SavedState).add({
      key: 'lightmaps',
      order: RestoreOrder.cameras + 1,
      shape: is.anything,
      save: () => undefined,
      restore() {
        for (const node of engine.system(Stage).nodes) if (node instanceof LightmapObject) node.refit()
      },
    })
  }
}
