import type { Vector3 } from 'three'
import type { Clusters } from '../src/lighting/clusters.js'

function cellAt({ fine, coarse }: Clusters, point: Vector3): number {
  const placeIn = ({ corner, size }: typeof fine) =>
    point.toArray().map((at, i) => Math.floor((at - corner.getComponent(i)) / size))
  const inFine = placeIn(fine).every((at, i) => at >= 0 && at < fine.counts.getComponent(i))
  const grid = inFine ? fine : coarse
  const counts = grid.counts.toArray()
  const [x, y, z] = placeIn(grid).map((at, i) => at - Math.floor(at / counts[i]) * counts[i])
  return grid.first + (y * counts[2] + z) * counts[0] + x
}

/** The numbers of the lights that the shader would try at a point, read from the texels as it reads them. */
export function lightsAt(clusters: Clusters, point: Vector3): number[] {
  const lights: number[] = []
  let texel = cellAt(clusters, point)
  do {
    const [a, b, c, next] = clusters.lists.words.subarray(texel * 4, texel * 4 + 4)
    lights.push(...[a, b, c].flatMap((word) => [word & 0xffff, word >>> 16]).filter((light) => light !== 0))
    texel = next
  } while (texel !== 0)
  return lights
}
