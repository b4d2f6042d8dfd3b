import {
  BackSide,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Sphere,
  type InterleavedBufferAttribute,
  type Side,
} from 'three'
import { findSheets, next, pairEdges, weld } from './weld.js'

/** A solid casts by the side that is drawn, so that a light gets out of its own bulb. A sheet casts by both. */
function castingTriangles(source: BufferGeometry, side: Side): number[] {
  const corners = weld(source)
  const sheets = findSheets(pairEdges(corners, source.attributes.position.count))
  const fronts: number[] = []
  const backs: number[] = []
  for (let at = 0; at < corners.length; at += 3) {
    const both = side === DoubleSide || sheets[at / 3] === 1
    if (both || side !== BackSide) fronts.push(corners[at], corners[at + 1], corners[at + 2])
    if (both || side === BackSide) backs.push(corners[at], corners[at + 2], corners[at + 1])
  }
  return fronts.concat(backs)
}

/** The volume's vertex for a corner, in the near cap. Three further on is the same corner in the far cap. */
const near = (corner: number): number => corner + Math.floor(corner / 3) * 3

function stitch(mates: Int32Array): number[] {
  const index: number[] = []
  for (let edge = 0; edge < mates.length; edge++) {
    const a = near(edge)
    const b = near(next(edge))
    if (edge % 3 === 0) index.push(a, a + 1, a + 2, a + 3, a + 5, a + 4)
    const mate = mates[edge]
    if (mate > edge) continue
    const acrossA = mate < 0 ? a + 3 : near(next(mate))
    const acrossB = mate < 0 ? b + 3 : near(mate)
    index.push(b, a, acrossA, b, acrossA, acrossB)
  }
  return index
}

/**
 * A mesh that the vertex shader stretches into `source`'s shadow volume, for any light.
 *
 * Each triangle has six vertices, which all carry its three corners: three for a near cap and three for a far one. The far
 * cap always goes to infinity. The near cap follows it if the triangle faces away from the light, and the two cancel.
 * A quad joins the near caps across each shared edge, and has an area only on the silhouette. Any other edge gets a quad to
 * its own far cap. So the volume is closed whichever way each triangle is found to face, and rounding cannot make it leak.
 */
export function createVolumeGeometry(source: BufferGeometry, side: Side): BufferGeometry {
  const { position, skinIndex, skinWeight } = source.attributes
  const corners = castingTriangles(source, side)
  /** Gives each vertex the value at one corner of its triangle, or else at its own. */
  const spread = (
    from: BufferAttribute | InterleavedBufferAttribute,
    size: number,
    corner?: number,
  ): BufferAttribute => {
    const array = new Float32Array(corners.length * 2 * size)
    for (let vertex = 0; vertex < corners.length * 2; vertex++) {
      const original = corners[Math.floor(vertex / 6) * 3 + (corner ?? vertex % 3)]
      for (let k = 0; k < size; k++) array[vertex * size + k] = from.getComponent(original, k)
    }
    return new BufferAttribute(array, size)
  }

  const volume = new BufferGeometry().setIndex(stitch(pairEdges(corners, position.count)))
  ;['', 'B', 'C'].forEach((suffix, corner) => {
    volume.setAttribute(`position${suffix}`, spread(position, 3, corner))
    if (!skinIndex || !skinWeight) return
    volume.setAttribute(`skinIndex${suffix}`, spread(skinIndex, 4, corner))
    volume.setAttribute(`skinWeight${suffix}`, spread(skinWeight, 4, corner))
  })
  const morphs = source.morphAttributes.position
  if (morphs?.length) volume.morphAttributes.position = morphs.map((morph) => spread(morph, 3))
  volume.morphTargetsRelative = source.morphTargetsRelative
  volume.boundingSphere = new Sphere()
  return volume
}
