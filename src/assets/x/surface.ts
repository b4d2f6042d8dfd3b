import { Color, SRGBColorSpace } from 'three'
import type { Steps } from '../../formats/steps.js'
import { childrenOf, type XObject } from '../../formats/x/objects.js'
import { faceNormals } from './polygons.js'
import type { Report } from './report.js'
import { smoothNormals, type Normals } from './smooth-normals.js'
import { readVertexData } from './vertex-data.js'

/** All that a mesh's children say of its vertices, still in the file's space. */
export interface Surface {
  readonly mesh: XObject<'Mesh'>
  /** Worked out when first asked for. Triangles with normals of their own seldom need them. */
  readonly faceNormals: () => Float64Array
  readonly normals: Normals
  /** Whether the normals are the file's own. */
  readonly hasNormals: boolean
  /** Attributes by three's name for them, with a value for each vertex, or else for each corner. */
  readonly attributes: Map<string, Attribute>
}

export interface Attribute {
  readonly values: Float32Array | Uint16Array
  readonly size: number
  readonly byCorner?: boolean
}

function equal(a: Uint32Array, b: Uint32Array): boolean {
  if (a === b) return true
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false
  return a.length === b.length
}

function givenNormals(mesh: XObject<'Mesh'>, report: Report): Normals | undefined {
  const given = childrenOf(mesh, 'MeshNormals').at(0)
  if (!given?.normals.some((value) => value !== 0)) return undefined
  const { normals: values, faces } = given
  if (faces && equal(faces.starts, mesh.faces.starts)) return { values, corners: faces.corners }
  if (values.length === mesh.positions.length) return { values, corners: mesh.faces.corners }
  report.warn('the normals do not fit their mesh, so new ones are made', given)
  return undefined
}

function givenUvs(mesh: XObject<'Mesh'>, report: Report): Attribute[] {
  const count = mesh.positions.length / 3
  const sets = childrenOf(mesh, 'MeshTextureCoords').filter(({ uvs }) => uvs.length > 0)
  return sets.slice(0, 2).map((set) => {
    if (set.uvs.length === count * 2) return { values: set.uvs, size: 2 }
    if (set.uvs.length === mesh.faces.corners.length * 2) return { values: set.uvs, size: 2, byCorner: true }
    report.warn(`a mesh has ${set.uvs.length / 2} texture coordinates for ${count} vertices`, set)
    const values = new Float32Array(count * 2)
    values.set(set.uvs.subarray(0, values.length))
    return { values, size: 2 }
  })
}

function givenColors(mesh: XObject<'Mesh'>): Float32Array | undefined {
  const given = childrenOf(mesh, 'MeshVertexColors').at(0)
  if (!given) return undefined
  const colors = new Float32Array(mesh.positions.length).fill(1)
  given.vertices.forEach((vertex, i) => {
    for (let part = 0; part < 3; part++) colors[vertex * 3 + part] = given.colors[i * 4 + part]
  })
  return colors
}

function toLinear(colors: Float32Array): Float32Array {
  const color = new Color()
  const clamped = colors.map((value) => Math.min(1, Math.max(0, value)))
  for (let i = 0; i < clamped.length; i += 3) {
    color.setRGB(clamped[i], clamped[i + 1], clamped[i + 2], SRGBColorSpace).toArray(clamped, i)
  }
  return clamped
}

export function* readSurface(mesh: XObject<'Mesh'>, report: Report): Steps<Surface> {
  const extra = readVertexData(mesh, report)
  const attributes = new Map<string, Attribute>()
  const uvs = [...givenUvs(mesh, report), ...extra.uvs.map((values) => ({ values, size: 2 }))]
  if (uvs.length > 0) attributes.set('uv', uvs[0])
  if (uvs.length > 1) attributes.set('uv1', uvs[1])
  const colors = givenColors(mesh) ?? extra.colors
  // Exporters fill an unpainted mesh with white or with black.
  if (colors?.some((value) => value < 1) && colors.some((value) => value > 0)) {
    attributes.set('color', { values: toLinear(colors), size: 3 })
  }
  let known: Float64Array | undefined
  const areas = (): Float64Array => (known ??= faceNormals(mesh))
  const given = givenNormals(mesh, report) ?? (extra.normals && { values: extra.normals, corners: mesh.faces.corners })
  return {
    mesh,
    faceNormals: areas,
    normals: given ?? (yield* smoothNormals(mesh, areas())),
    hasNormals: !!given,
    attributes,
  }
}

/** Whether most of the surface winds the way that its normals point. */
export function windsWithNormals(surface: Surface): boolean {
  const { mesh, normals } = surface
  const areas = surface.faceNormals()
  const { starts } = mesh.faces
  let agreement = 0
  for (let face = 0; face < starts.length - 1; face++) {
    for (let corner = starts[face]; corner < starts[face + 1]; corner++) {
      for (let i = 0; i < 3; i++) agreement += areas[face * 3 + i] * normals.values[normals.corners[corner] * 3 + i]
    }
  }
  return agreement >= 0
}
