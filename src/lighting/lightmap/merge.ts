import { Box3, BufferAttribute, BufferGeometry, Matrix3, Vector3 } from 'three'
import { Stride, type Steps } from '../../formats/steps.js'
import type { LightmapBake } from './bake.js'
import { BAKE_UV } from './baked-material.js'
import type { Piece } from './survey.js'

/** A mesh is halved until it has no more corners than this, so that cameras and shadows can still cull. */
const MOST_CORNERS = 18_000
/** How many corners are merged in one step. */
const STEP = 1500

/** A piece, and the number of its first corner in the bake. */
interface Placed extends Piece {
  readonly first: number
}

/** Pieces that share a draw call, as one geometry about `origin`. */
export interface Merged {
  readonly pieces: readonly Piece[]
  readonly origin: Vector3
  readonly geometry: BufferGeometry
}

const originOf = ({ matrix }: Piece): Vector3 => new Vector3().setFromMatrixPosition(matrix)

function halve(pieces: Placed[]): Placed[][] {
  if (pieces.length < 2 || pieces.reduce((sum, { corners }) => sum + corners.length, 0) <= MOST_CORNERS) return [pieces]
  const size = new Box3().setFromPoints(pieces.map(originOf)).getSize(new Vector3()).toArray()
  const along = 12 + size.indexOf(Math.max(...size))
  const row = pieces.toSorted((a, b) => a.matrix.elements[along] - b.matrix.elements[along])
  return [row.slice(0, row.length >> 1), row.slice(row.length >> 1)].flatMap(halve)
}

/** Sorts receivers into the sets that can share a draw call. */
function gather(receivers: readonly Piece[]): Placed[][] {
  const formats = new Map<BufferGeometry, string>()
  const kinds = new Map<string, Placed[]>()
  let first = 0
  for (const piece of receivers) {
    const { geometry, material, casts, shaded } = piece
    if (!formats.has(geometry)) {
      const format = Object.entries(geometry.attributes).map(([name, { itemSize }]) => name + itemSize)
      formats.set(geometry, format.toSorted().join())
    }
    const key = `${material.uuid} ${casts} ${shaded} ${formats.get(geometry)}`
    if (!kinds.has(key)) kinds.set(key, [])
    kinds.get(key)!.push({ ...piece, first })
    first += piece.corners.length
  }
  return [...kinds.values()].flatMap(halve)
}

/** Joins pieces along the world's axes, about `origin`, with their places in the atlas. */
function* merge(
  pieces: readonly Placed[],
  { uvs, width, height }: LightmapBake,
  origin: Vector3,
): Steps<BufferGeometry> {
  const stride = new Stride(STEP)
  const columns = Object.entries(pieces[0].geometry.attributes).map(([name, { itemSize }]) => ({
    name,
    itemSize,
    values: [] as number[],
  }))
  const places: number[] = []
  const indices: number[] = []
  const vector = new Vector3()
  for (const { geometry, corners, matrix, first } of pieces) {
    const turn = new Matrix3().getNormalMatrix(matrix)
    const mirrored = matrix.determinant() < 0
    const copies = new Map<number, number>()
    for (let i = 0; i < corners.length; i++) {
      if (stride.endsAt(indices.length)) yield
      const corner = mirrored ? i + 2 - 2 * (i % 3) : i
      const vertex = corners[corner]
      const u = uvs[(first + corner) * 2] / width
      const v = uvs[(first + corner) * 2 + 1] / height
      const copy = copies.get(vertex)
      if (copy !== undefined && places[copy * 2] === u && places[copy * 2 + 1] === v) {
        indices.push(copy)
        continue
      }
      copies.set(vertex, places.length / 2)
      indices.push(places.length / 2)
      places.push(u, v)
      for (const { name, itemSize, values } of columns) {
        const at = values.length
        for (let k = 0; k < itemSize; k++) values.push(geometry.attributes[name].getComponent(vertex, k))
        if (name === 'position') vector.fromArray(values, at).applyMatrix4(matrix).sub(origin).toArray(values, at)
        if (name === 'normal') vector.fromArray(values, at).applyNormalMatrix(turn).toArray(values, at)
        if (name === 'tangent') vector.fromArray(values, at).transformDirection(matrix).toArray(values, at)
        if (name === 'tangent' && mirrored) values[at + 3] *= -1
      }
    }
  }
  yield
  const merged = new BufferGeometry().setIndex(indices)
  for (const { name, itemSize, values } of [...columns, { name: BAKE_UV, itemSize: 2, values: places }]) {
    merged.setAttribute(name, new BufferAttribute(new Float32Array(values), itemSize))
  }
  return merged
}

export function* mergeAll(receivers: readonly Piece[], bake: LightmapBake): Steps<Merged[]> {
  const all: Merged[] = []
  for (const pieces of gather(receivers)) {
    yield
    const origin = originOf(pieces[0]).round()
    all.push({ pieces, origin, geometry: yield* merge(pieces, bake, origin) })
  }
  return all
}
