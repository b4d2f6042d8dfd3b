import { Object3D } from 'three'
import { Stage } from '../scene/stage.js'
import { AgentsDrawing } from './debug-agents.js'
import { GroundDrawing } from './debug-ground.js'
import type { Troop } from './navigation.js'

/** After the scene's own transparent things. */
const RENDER_ORDER = 1e5

/** Draws a ground, and the paths and sight of its agents, until the result is called. */
export function showDebugView({ engine, ground, agents }: Troop): () => void {
  const heap = engine.heaps.open('scene')
  const outline = new GroundDrawing(heap)
  const plans = new AgentsDrawing(heap)
  const [surface, edges, marks, nodes] = outline.inks
  const [cones, rims, paths] = plans.inks
  const inks = [surface, cones, rims, edges, paths, marks, nodes]
  const root = Object.assign(new Object3D(), { name: 'footlight navigation' })
  for (const [i, { mesh }] of inks.entries()) root.add(Object.assign(mesh, { renderOrder: RENDER_ORDER + i }))
  engine.scene.add(root)
  const stop = engine.system(Stage).otherViews.add(() => {
    outline.draw(ground)
    plans.draw(agents.items)
  })
  return () => {
    stop()
    root.removeFromParent()
    for (const ink of inks) ink.free()
  }
}
