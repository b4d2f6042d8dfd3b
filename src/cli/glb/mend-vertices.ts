import { Primitive, TextureInfo, type Accessor, type Document, type Property } from '@gltf-transform/core'
import { Transform } from '@gltf-transform/extensions'
import { Triangle, Vector3 } from 'three'
import { createAccessor, floatsOf, makeUnit } from './accessors.js'

/** The next index would mean "start a new strip". */
const HIGHEST_SHORT_INDEX = 65_534

/** Gives a list of triangles the narrowest indices that GPUs read well. */
function fitIndices(indices: Accessor): void {
  const values = indices.getArray() as Uint32Array
  const Indices = values.every((index) => index <= HIGHEST_SHORT_INDEX) ? Uint16Array : Uint32Array
  if (!(values instanceof Indices)) indices.setArray(new Indices(values))
}

/** A normal of no length takes the direction of a face that uses it. */
function mendNormals(primitive: Primitive): void {
  const normals = floatsOf(primitive.getAttribute('NORMAL'))
  const positions = primitive.getAttribute('POSITION')
  if (!normals || !positions) return
  const lost = new Set<number>()
  for (let i = 0; i < normals.length / 3; i++) if (!makeUnit(normals, i * 3, 3)) lost.add(i)
  if (lost.size > 0 && primitive.getMode() === Primitive.Mode.TRIANGLES) {
    const indices = primitive.getIndices()?.getArray()
    const [face, normal] = [new Triangle(), new Vector3()]
    for (let at = 0; at + 2 < (indices?.length ?? positions.getCount()); at += 3) {
      const corners = [at, at + 1, at + 2].map((i) => indices?.[i] ?? i)
      if (!corners.some((corner) => lost.has(corner))) continue
      ;[face.a, face.b, face.c].forEach((point, i) => point.fromArray(positions.getElement(corners[i], [])))
      if (face.getNormal(normal).lengthSq() === 0) continue
      for (const corner of corners) if (lost.delete(corner)) normals.set(normal.toArray(), corner * 3)
    }
  }
  for (const vertex of lost) normals.set([0, 1, 0], vertex * 3)
}

function mendTangents(tangents: Float32Array): void {
  for (let at = 0; at < tangents.length; at += 4) {
    if (!makeUnit(tangents, at, 3)) tangents[at] = 1
    tangents[at + 3] = tangents[at + 3] < 0 ? -1 : 1
  }
}

/** Each vertex's weights must sum to 1, to the last bit, and name a joint once. */
function mendWeights(jointSet: Accessor, weightSet: Accessor): void {
  const [joints, weights] = [jointSet.getArray()!, weightSet.getArray()!]
  const whole = weights instanceof Float32Array ? 1 : 2 ** (8 * weights.BYTES_PER_ELEMENT) - 1
  for (let at = 0; at < weights.length; at += 4) {
    let [sum, heaviest] = [0, at]
    for (let i = at; i < at + 4; i++) {
      if (weights[i] < 0) weights[i] = 0
      sum += weights[i]
      for (let j = at; j < i; j++) {
        if (joints[j] !== joints[i] || weights[j] === 0) continue
        weights[j] += weights[i]
        weights[i] = 0
      }
    }
    for (let i = at; i < at + 4; i++) if (weights[i] > weights[heaviest]) heaviest = i
    let rest = 0
    for (let i = at; i < at + 4; i++) {
      if (i === heaviest) continue
      if (sum > 0) weights[i] = (weights[i] * whole) / sum
      if (weights[i] === 0) joints[i] = 0
      rest += weights[i]
    }
    weights[heaviest] = whole - rest
  }
}

/** The highest UV set that a material or any of its extensions reads, or -1. */
function lastUvSet(document: Document, property: Property): number {
  const own = property instanceof TextureInfo || property instanceof Transform ? (property.getTexCoord() ?? -1) : -1
  const edges = document.getGraph().listChildEdges(property)
  const slots = new Set(edges.map((edge) => edge.getName()))
  // Every slot has a TextureInfo, even with no texture in it.
  const inUse = edges.filter((edge) => !edge.getName().endsWith('Info') || slots.has(edge.getName().slice(0, -4)))
  return Math.max(own, ...inUse.map((edge) => lastUvSet(document, edge.getChild())))
}

/** UV sets must be numbered without a gap, and a texture must have its own. three reads zeros where there is none. */
function fillUvSets(document: Document, primitive: Primitive): void {
  const material = primitive.getMaterial()
  const sets = primitive.listSemantics().map((semantic) => Number(/^TEXCOORD_(\d)$/.exec(semantic)?.[1] ?? -1))
  const count = primitive.listAttributes()[0].getCount()
  for (let set = Math.min(9, Math.max(...sets, material ? lastUvSet(document, material) : -1)); set >= 0; set--) {
    if (sets.includes(set)) continue
    primitive.setAttribute(`TEXCOORD_${set}`, createAccessor(document, new Float32Array(count * 2), 2))
  }
}

/** Makes a primitive's vertices what the glTF specification demands, which is more than exporters and GPUs do. */
export function mendVertices(document: Document, primitive: Primitive): void {
  const indices = primitive.getIndices()
  if (indices && primitive.getMode() === Primitive.Mode.TRIANGLES) fitIndices(indices)
  mendNormals(primitive)
  const tangents = floatsOf(primitive.getAttribute('TANGENT'))
  if (tangents) mendTangents(tangents)
  const colours = floatsOf(primitive.getAttribute('COLOR_0'))
  colours?.forEach((value, i) => (colours[i] = Math.min(Math.max(value, 0), 1)))
  const [joints, weights] = [primitive.getAttribute('JOINTS_0'), primitive.getAttribute('WEIGHTS_0')]
  // With more than four weights to a vertex, the first four must not sum to 1.
  if (joints && weights && !primitive.getAttribute('WEIGHTS_1')) mendWeights(joints, weights)
  fillUvSets(document, primitive)
}
