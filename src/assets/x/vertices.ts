import type { Surface } from './surface.js'

/** Keeps the time linear where thousands of flat faces meet at a point. */
const MOST_COMPARED = 32

/** Numbers the vertices of one geometry at a time, and splits one of the file's only where its corners differ. */
export interface Vertices {
  /** The vertex at a corner of the faces, made if there is none like it. */
  readonly at: (corner: number) => number
  /** Gives the corner that each vertex came from, which holds until `at` starts on the next geometry. */
  readonly finish: () => Int32Array
}

function same(values: ArrayLike<number>, a: number, b: number, size: number): boolean {
  for (let i = 0; i < size; i++) if (values[a * size + i] !== values[b * size + i]) return false
  return true
}

function doubled(array: Int32Array): Int32Array {
  const larger = new Int32Array(array.length * 2)
  larger.set(array)
  return larger
}

/**
 * This is no class, and its loops touch only arrays. A large file sets off full collections, in which V8 drops the
 * compiled code that relies on the shape of an object with no instance left.
 */
export function createVertices({ mesh, normals, attributes }: Surface): Vertices {
  const sources = mesh.faces.corners
  const { values: normalValues, corners: normalAt } = normals
  const cornerUvs = [...attributes.values()].filter(({ byCorner }) => byCorner).map(({ values }) => values)
  /** For each of the file's vertices, the latest made of it. The rest follow through `earlier`. */
  const latest = new Int32Array(mesh.positions.length / 3).fill(-1)
  // Room for a vertex at every corner would be six times what most meshes need.
  let earlier: Int32Array = new Int32Array(latest.length)
  let corners: Int32Array = new Int32Array(latest.length)
  let count = 0

  /** Values are compared, as many exporters write a normal for every corner. */
  const alike = (a: number, b: number): boolean => {
    if (normalAt[a] !== normalAt[b] && !same(normalValues, normalAt[a], normalAt[b], 3)) return false
    for (let set = 0; set < cornerUvs.length; set++) if (!same(cornerUvs[set], a, b, 2)) return false
    return true
  }

  return {
    at(corner) {
      const source = sources[corner]
      let vertex = latest[source]
      for (let tries = 0; vertex >= 0 && tries < MOST_COMPARED; tries++, vertex = earlier[vertex]) {
        if (alike(corner, corners[vertex])) return vertex
      }
      vertex = count++
      if (vertex === corners.length) {
        earlier = doubled(earlier)
        corners = doubled(corners)
      }
      earlier[vertex] = latest[source]
      latest[source] = vertex
      corners[vertex] = corner
      return vertex
    },
    finish() {
      const made = corners.subarray(0, count)
      count = 0
      for (let i = 0; i < made.length; i++) latest[sources[made[i]]] = -1
      return made
    },
  }
}
