import { BoxGeometry, LatheGeometry, Vector2 } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'

/** Lays a texture over each face along the axis that it most nearly faces. */
export function boxMapped(geometry, metres) {
  const { position, normal, uv } = geometry.attributes
  for (let i = 0; i < position.count; i++) {
    const first = i - (i % 3)
    const [x, y, z] = [0, 1, 2].map((k) => Math.abs(normal.getComponent(first, k)))
    const [u, v] = y > Math.max(x, z) ? [0, 2] : x > z ? [2, 1] : [0, 1]
    uv.setXY(i, position.getComponent(i, u) / metres, position.getComponent(i, v) / metres)
  }
  return geometry
}

export const merged = (...pieces) =>
  mergeGeometries(pieces.map((piece) => (piece.index ? piece.toNonIndexed() : piece)))
export const box = (size, at, lean = 0) => new BoxGeometry(...size).rotateX(lean).translate(...at)
/** Turns a profile of [radius, height] pairs, in metres. */
export const turned = (sides, ...profile) =>
  new LatheGeometry(
    profile.map((point) => new Vector2(...point)),
    sides,
  )
export function faceted(geometry) {
  const flat = merged(geometry)
  flat.computeVertexNormals()
  return flat
}
