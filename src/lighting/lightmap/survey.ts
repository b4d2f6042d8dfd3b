import { BackSide, Color, Vector3, type BufferGeometry, type Material, type Matrix4, type Object3D } from 'three'
import { Stride, type Steps } from '../../formats/steps.js'
import type { Engine } from '../../kernel/engine.js'
import { ActorObject } from '../../render/actor.js'
import { materialObstacle, meshObstacle } from '../../render/batchable.js'
import { DrawnNode } from '../../render/drawn-node.js'
import { Part } from '../../render/part.js'
import { Awaited } from '../../scene/awaited.js'
import { Stage } from '../../scene/stage.js'
import { isLit } from '../light-glsl.js'
import { LightObject } from '../light-node.js'
import { Reach } from '../reach.js'
import { lightingWithExtras } from '../with-extras.js'
import type { FirstGlows } from './first-glows.js'
import { Digest, isNativeSun, lightPrint, piecePrint } from './fingerprint.js'

/** The triangles of one part that have one material, as they were when the scene was surveyed. */
export interface Piece {
  readonly part: Part
  readonly geometry: BufferGeometry
  readonly material: Material
  readonly matrix: Matrix4
  /** The vertex at each corner. */
  readonly corners: Uint32Array
  readonly casts: boolean
  readonly shaded: boolean
  /** Whether it gets a place in the atlas. Otherwise it only blocks light. */
  readonly receives: boolean
}

/** A light, and what it was like when the scene was surveyed. */
export interface SurveyedLight {
  readonly light: LightObject
  readonly reach: Reach
  readonly intensity: number
  /** Whether the bake leaves out its direct light. */
  readonly bounceOnly: boolean
}

/** What is inside a `<Lightmap>`, in an order that does not depend on how it was loaded. */
export interface Survey {
  readonly pieces: readonly Piece[]
  /** The print of each piece, which is what they are sorted by. */
  readonly prints: readonly number[]
  /** Those that receive, whose corners a bake lists in this order. */
  readonly receivers: readonly Piece[]
  readonly lights: readonly SurveyedLight[]
  readonly ambient: Color
  readonly fingerprint: { readonly actors: number; readonly lights: number }
}

/** How many parts are surveyed in one step. */
const STEP = 32
/** A baked actor or light may stray by this much, in metres, before it counts as moved. */
export const SLACK = 1e-3

/** Whether a light stands, points and reaches as one did when it was surveyed. */
export function isInPlace(light: LightObject, reach: Reach): boolean {
  const { position, direction, radius, angle } = light.source
  const placed = light.kind === 'sun' || position.distanceTo(reach.position) < SLACK
  return placed && direction.distanceTo(reach.direction) < SLACK && radius === reach.radius && angle === reach.angle
}

function cornersOf({ index, attributes, drawRange }: BufferGeometry, start: number, count: number): Uint32Array {
  const first = Math.max(start, drawRange.start)
  const end = Math.min(start + count, drawRange.start + drawRange.count, (index ?? attributes.position).count)
  const length = Math.max(0, Math.floor((end - first) / 3) * 3)
  const corners = new Uint32Array(length)
  for (let i = 0; i < length; i++) corners[i] = index?.getX(first + i) ?? first + i
  return corners
}

/** Baked parts are merged in world space, which would upset a shader that works in the object's own. */
const takesBake = (material: Material): boolean =>
  isLit(material) &&
  material.side !== BackSide &&
  !('isShaderMaterial' in material) &&
  !('animatesVertices' in material)

function piecesOf(part: Part, known: Map<string, Uint32Array>): Piece[] {
  const { geometry, material, castShadow: casts, receiveShadow: shaded } = part
  const matrix = part.matrixWorld.clone()
  if (!geometry.attributes.position || materialObstacle(material) || !(Math.abs(matrix.determinant()) > 0)) return []
  const materials = [material].flat()
  const receives = materials.every(takesBake) && !meshObstacle(part) && part.owner!.batching
  if (!receives && !casts) return []
  const groups = Array.isArray(material) ? geometry.groups : [{ start: 0, count: Infinity, materialIndex: 0 }]
  return groups.flatMap(({ start, count, materialIndex = 0 }) => {
    const key = `${geometry.id} ${start} ${count}`
    const corners = known.get(key) ?? cornersOf(geometry, start, count)
    known.set(key, corners)
    const own = materials[materialIndex]
    return own?.visible && corners.length > 0
      ? [{ part, geometry, material: own, matrix, corners, casts, shaded, receives }]
      : []
  })
}

/** Visits what is shown under `root`, and not under an actor that moves. */
function walk(root: Object3D, visit: (object: Object3D) => void): void {
  for (const child of root.children) {
    if (!child.visible || (child instanceof DrawnNode && !child.static)) continue
    visit(child)
    walk(child, visit)
  }
}

export function hasLoaded(root: Object3D): boolean {
  let loaded = true
  walk(root, (object) => {
    if (object instanceof Awaited || (object instanceof ActorObject && object.stage && !object.loaded)) loaded = false
    if (!(object instanceof LightObject && object.stage)) return
    lightingWithExtras(object.stage.engine)
    // Frames pass over a light that is off, so nothing else may have asked for a map that was set through its ref.
    object.loadSlide()
    if (object.awaitsSlide) loaded = false
  })
  return loaded
}

function sorted<T>(items: T[], print: (item: T) => number): [T[], number] {
  const pairs = items.map((item) => [item, print(item)] as const).toSorted((a, b) => a[1] - b[1])
  return [pairs.map(([item]) => item), pairs.reduce((digest, [, word]) => digest.word(word), new Digest()).value]
}

/** With `first`, lights count as they were then. */
export function* survey(root: Object3D, engine: Engine, first?: FirstGlows): Steps<Survey> {
  lightingWithExtras(engine)
  first?.swap()
  engine.system(Stage).update()
  const parts: Part[] = []
  const shining: LightObject[] = []
  walk(root, (object) => {
    if (object instanceof Part && object.owner?.still) parts.push(object)
    if (object instanceof LightObject && object.refresh(engine)) shining.push(object)
  })
  // Prints are taken from here, so that a level's bake fits it wherever it is put.
  const origin = new Vector3().setFromMatrixPosition(root.matrixWorld)
  const [all, lightsPrint] = sorted(shining, (light) => lightPrint(light, origin))
  const ambient = new Color(0, 0, 0)
  const lights: SurveyedLight[] = []
  for (const light of all) {
    const { position, direction, radius, angle } = light.source
    const { intensity } = light
    const pose = { position: position.clone(), direction: direction.clone(), radius, angle }
    if (light.kind === 'ambient') ambient.add(light.color.clone().multiplyScalar(intensity))
    else lights.push({ light, reach: Object.assign(new Reach(), pose), intensity, bounceOnly: isNativeSun(light) })
  }
  first?.swap()
  const known = new Map<string, Uint32Array>()
  const shapes = new Map<Uint32Array, number>()
  const prints = new Map<Piece, number>()
  const stride = new Stride(STEP)
  for (const [i, part] of parts.entries()) {
    if (stride.endsAt(i)) yield
    // It may have gone since the walk.
    if (part.owner) for (const piece of piecesOf(part, known)) prints.set(piece, piecePrint(piece, shapes, origin))
  }
  yield
  const [pieces, actorsPrint] = sorted([...prints.keys()], (piece) => prints.get(piece)!)
  const receivers = pieces.filter((piece) => piece.receives)
  const fingerprint = { actors: actorsPrint, lights: lightsPrint }
  return { pieces, prints: pieces.map((piece) => prints.get(piece)!), receivers, lights, ambient, fingerprint }
}
