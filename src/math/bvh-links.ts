import type { MeshBVH } from 'three-mesh-bvh'

/** Each node has three links: its count of triangles (0 if it is a branch), its first triangle or second child, and its axis. */
export const LINKS = 3

/** A tree's nodes in the order of `traverse`, so a branch's first child is the next node. Walking these allocates nothing. */
export function linksOf(bvh: MeshBVH): Uint32Array {
  const links: number[] = []
  const branches: number[] = []
  bvh.traverse((depth, isLeaf, _bounds, offsetOrAxis, count) => {
    // The second child is the last to write here.
    if (depth > 0) links[branches[depth - 1] + 1] = links.length / LINKS
    branches[depth] = links.length
    links.push(isLeaf ? count : 0, offsetOrAxis, offsetOrAxis)
  })
  return Uint32Array.from(links)
}
