import { Box3, Color, Matrix4, Vector3, type Bone, type Object3D } from 'three'
import { LightObject } from '../../lighting/light-node.js'
import { ActorObject } from '../../render/actor.js'
import { MergedParts } from '../../render/merged-parts.js'
import { Part } from '../../render/part.js'
import { SkinnedPart } from '../../render/skinned-part.js'
import { bone, box } from './figures.js'
import { ORDER, type Easel, type Layer } from './layer.js'
import { LightWires } from './light-ranges.js'
import { boxMatrix, encloseMesh, hasBounds, ownBox } from './measure.js'
import { Wires } from './wires.js'

const COLOR = new Color('#ffa928')
const STYLE = { width: 2, opacity: 1, behind: 0.3, order: ORDER.highlight }

const bounds = new Box3()
const matrix = new Matrix4()
const inverse = new Matrix4()
const from = new Vector3()
const to = new Vector3()

const isBone = (object: Object3D): boolean => (object as Partial<Bone>).isBone === true

/** Returns false, and gives up, on meeting a skin: its box is known only along the world's axes. */
function enclose(object: Object3D, into: Matrix4 | null): boolean {
  if (into && object instanceof SkinnedPart) return false
  if (hasBounds(object) && !(object instanceof MergedParts)) encloseMesh(object, into, bounds)
  const { children } = object
  for (let i = 0; i < children.length; i++) if (children[i].visible && !enclose(children[i], into)) return false
  return true
}

/** Outlines some objects. However many they are, each kind of figure is one draw call, and one more for what is hidden. */
export function showHighlight(easel: Easel, objects: readonly Object3D[]): Layer {
  const boxes = new Wires(easel, 'highlight: boxes', box(), STYLE)
  const bones = new Wires(easel, 'highlight: bones', bone(), { ...STYLE, behind: 1 })
  const lights = new LightWires(easel, 'highlight', { ...STYLE, width: 1.5 })
  const all = [boxes, bones, lights]

  /** The latest actor whose nodes were posed. A selection lists the bones of one together. */
  let posed: Object3D | null = null

  const addBone = (object: Object3D): void => {
    const { children } = object
    lights.mark(from.setFromMatrixPosition(object.matrixWorld), COLOR)
    for (let i = 0; i < children.length; i++) {
      if (!isBone(children[i])) continue
      const length = to.setFromMatrixPosition(children[i].matrixWorld).distanceTo(from)
      bones.add(matrix.identity().lookAt(from, to, object.up).scale(to.setScalar(length)).setPosition(from), COLOR)
    }
  }

  const add = (object: Object3D): void => {
    let top = object
    for (; top.parent; top = top.parent) {
      const { parent } = top
      // The nodes of an animated model are posed only when something asks.
      if (parent === posed || !(parent instanceof ActorObject) || top !== parent.content?.root) continue
      parent.playback?.reveal()
      posed = parent
    }
    if (top !== easel.engine.scene) return
    const { children } = object
    const only = children.length === 1 ? children[0] : undefined
    // Most of a large selection are shapes, which need no measuring.
    if (only instanceof Part && only.owner === object && only.children.length === 0) {
      return boxes.add(boxMatrix(ownBox(only.geometry), only.matrixWorld), COLOR)
    }
    if (object instanceof LightObject) return lights.add(object, COLOR)
    if (isBone(object)) return addBone(object)
    const { matrixWorld } = object
    bounds.makeEmpty()
    const turned = matrixWorld.determinantAffine() !== 0 && enclose(object, inverse.copy(matrixWorld).invert())
    if (!turned) {
      bounds.makeEmpty()
      enclose(object, null)
    }
    if (bounds.isEmpty()) lights.mark(from.setFromMatrixPosition(matrixWorld), COLOR)
    else boxes.add(boxMatrix(bounds, turned ? matrixWorld : undefined), COLOR)
  }

  return {
    update() {
      for (let i = 0; i < all.length; i++) all[i].begin()
      for (let i = 0; i < objects.length; i++) add(objects[i])
      posed = null
      for (let i = 0; i < all.length; i++) all[i].end()
    },
    free() {
      for (const wires of all) wires.free()
    },
  }
}
