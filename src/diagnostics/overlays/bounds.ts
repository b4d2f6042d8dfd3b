import { Box3, Color, type Object3D } from 'three'
import type { MaybeLazy } from '../../contracts/animation.js'
import { ActorObject } from '../../render/actor.js'
import { Cell } from '../../render/cell.js'
import { MergedParts } from '../../render/merged-parts.js'
import { Part } from '../../render/part.js'
import { SkinnedPart } from '../../render/skinned-part.js'
import { box } from './figures.js'
import { ORDER, type Easel, type Layer } from './layer.js'
import { boxMatrix, encloseMesh, hasBounds } from './measure.js'
import { Wires } from './wires.js'

const BATCHED = new Color('#5be38a')
const UNBATCHED = new Color('#ff6b9d')

const bounds = new Box3()

/** A box along the world's axes round each actor and plain mesh, coloured by whether a batch draws it. */
export function showBounds(easel: Easel): Layer {
  const wires = new Wires(easel, 'bounds', box(), { width: 1.25, opacity: 0.9, behind: 0, order: ORDER.wires })

  const add = (color: Color): void => {
    if (!bounds.isEmpty()) wires.add(boxMatrix(bounds), color)
  }

  const addActor = ({ content }: ActorObject): void => {
    if (!content?.root) return
    const { nodes, root } = content
    let batched = true
    bounds.makeEmpty()
    for (let i = 0; i < Math.max(1, nodes.length); i++) {
      const node = nodes.length > 0 ? nodes[i] : root
      if (!node.visible || !hasBounds(node)) continue
      // A crowd that is out of view is not posed for its boxes.
      if ((node as MaybeLazy).lazyPose?.inView() === false) return
      encloseMesh(node, null, bounds)
      batched &&= node instanceof Part && (node.batch !== null || node.replaced)
    }
    add(batched ? BATCHED : UNBATCHED)
  }

  const visit = (object: Object3D): void => {
    if (!object.visible || object === easel.engine.camera) return
    if (object instanceof ActorObject) addActor(object)
    else if (hasBounds(object) && standsAlone(object)) {
      encloseMesh(object, null, bounds.makeEmpty())
      add(object instanceof Cell ? BATCHED : UNBATCHED)
    }
    const { children } = object
    for (let i = 0; i < children.length; i++) visit(children[i])
  }

  return {
    update() {
      wires.begin()
      visit(easel.engine.scene)
      wires.end()
    },
    free: () => wires.free(),
  }
}

/** Whether a mesh is neither part of an actor nor a stand-in for some. The cells of an `<Actors>` stand for its copies. */
function standsAlone(mesh: Object3D): boolean {
  if (mesh instanceof Cell) return mesh.style.raycast !== undefined
  return !((mesh instanceof Part || mesh instanceof SkinnedPart) && mesh.owner) && !(mesh instanceof MergedParts)
}
