import { Object3D } from 'three'
import type { Heap } from '../memory/heap.js'
import { Stage } from '../scene/stage.js'
import { AgentsDrawing } from './debug-agents.js'
import { GroundDrawing } from './debug-ground.js'
import type { Troop } from './navigation.js'

/** After the scene's own transparent things. */
const RENDER_ORDER = 1e5

/** Draws a ground, and the paths and sight of its agents. */
export class TroopView extends Object3D {
  private readonly outline: GroundDrawing
  private readonly plans: AgentsDrawing

  constructor(
    private readonly troop: Troop,
    heap: Heap,
  ) {
    super()
    this.name = 'footlight navigation'
    this.outline = new GroundDrawing(heap)
    this.plans = new AgentsDrawing(heap)
    const [surface, edges, marks, nodes] = this.outline.inks
    const [cones, rims, paths] = this.plans.inks
    const inks = [surface, cones, rims, edges, paths, marks, nodes]
    for (const [i, { mesh }] of inks.entries()) this.add(Object.assign(mesh, { renderOrder: RENDER_ORDER + i }))
  }

  refresh(): void {
    this.outline.draw(this.troop.ground)
    this.plans.draw(this.troop.agents.items)
  }

  free(): void {
    for (const ink of [...this.outline.inks, ...this.plans.inks]) ink.free()
  }
}

/** Puts a troop's view in the scene, until the result is called. */
export function showDebugView(troop: Troop): () => void {
  const { engine } = troop
  const view = new TroopView(troop, engine.heaps.open('scene'))
  engine.scene.add(view)
  const stop = engine.system(Stage).otherViews.add(() => view.refresh())
  return () => {
    stop()
    view.removeFromParent().free()
  }
}
