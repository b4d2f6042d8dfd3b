import { Box2, Box3, Vector2, Vector3 } from 'three'
import type { Piece } from './survey.js'

/** A geometry is scaled to this size first, because xatlas drops triangles below a fixed area. */
const SIZE = 256
/** From this weight on, xatlas never lets a chart cross a hard edge. */
const RESPECT_HARD_EDGES = 1000

/** A geometry cut into charts that lie flat. Every copy of the geometry uses it. */
export interface Unwrapping {
  /** The triangles of each chart. One with no area is in none. */
  readonly charts: readonly number[][]
  /** For each corner, its place in its chart's bounds, from 0 to 1. */
  readonly uvs: Float32Array
}

export async function loadUnwrapper(): Promise<(piece: Piece) => Unwrapping> {
  const watlas = await import('watlas')
  await watlas.Initialize()
  return ({ geometry: { attributes }, corners }) => {
    const { position, normal } = attributes
    const point = new Vector3()
    const box = new Box3()
    for (const vertex of corners) box.expandByPoint(point.fromBufferAttribute(position, vertex))
    const scale = SIZE / (box.getSize(point).length() || 1)
    const positions = new Float32Array(position.count * 3)
    const normals = new Float32Array(position.count * 3)
    for (const vertex of corners) {
      point
        .fromBufferAttribute(position, vertex)
        .sub(box.min)
        .multiplyScalar(scale)
        .toArray(positions, vertex * 3)
      if (normal) point.fromBufferAttribute(normal, vertex).toArray(normals, vertex * 3)
    }
    const atlas = new watlas.Atlas()
    try {
      atlas.addMesh({
        vertexPositionData: positions,
        vertexPositionStride: 12,
        vertexCount: position.count,
        indexData: corners,
        indexCount: corners.length,
        ...(normal && { vertexNormalData: normals, vertexNormalStride: 12 }),
      })
      atlas.generate({ normalSeamWeight: RESPECT_HARD_EDGES }, { texelsPerUnit: 1 })
      const mesh = atlas.getMesh(0)
      const indices = new Uint32Array(mesh.indexCount)
      mesh.getIndexArray(indices)
      const vertices = Array.from({ length: mesh.vertexCount }, (_, i) => mesh.getVertex(i))
      const charts = Array.from({ length: mesh.chartCount }, (): number[] => [])
      for (let i = 0; i < indices.length; i += 3) charts[vertices[indices[i]].chartIndex]?.push(i / 3)
      const uvs = new Float32Array(corners.length * 2)
      for (const triangles of charts) {
        const own = triangles.flatMap((triangle) => [triangle * 3, triangle * 3 + 1, triangle * 3 + 2])
        const places = own.map((corner) => new Vector2(...vertices[indices[corner]].uv))
        const bounds = new Box2().setFromPoints(places)
        own.forEach((corner, i) => bounds.getParameter(places[i], places[i]).toArray(uvs, corner * 2))
      }
      return { charts, uvs: uvs.map((value) => value || 0) }
    } finally {
      atlas.delete()
    }
  }
}
