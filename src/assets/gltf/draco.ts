import type { WebGLRenderer } from 'three'
import { dracoCounts } from '../../formats/gltf/draco-header.js'
import { damaged, primitivesOf, WIDTHS, type Accessor, type Gltf, type Primitive } from '../../formats/gltf/json.js'
import type { DracoJob } from './draco-decoder.js'
import { runDraco } from './run-draco.js'

/** Exporters often write the counts from before the encoder welded or split, so only a wide gap is a lie. */
const MOST_DRIFT = 8
const UINT32 = 5125

function checkCount(
  index: number | undefined,
  found: number | undefined,
  place: string,
  { accessors = [] }: Gltf,
): void {
  if (index === undefined || found === undefined) return
  const { count } = accessors[index]
  if (Math.max(count, found) > MOST_DRIFT * (Math.min(count, found) + 1)) {
    damaged(`accessors[${index}] claims ${count} items, and the Draco data of ${place} claims ${found}`)
  }
}

const streamOf = (primitive: Primitive) => primitive.extensions!.KHR_draco_mesh_compression!
const namesOf = (primitive: Primitive): string[] =>
  Object.keys(primitive.attributes).filter((name) => Object.hasOwn(streamOf(primitive).attributes, name))

function jobOf(primitive: Primitive, place: string, json: Gltf, views: Uint8Array[]): DracoJob {
  const { bufferView, attributes: ids } = streamOf(primitive)
  const bytes = views[bufferView]
  const { triangles, points } =
    dracoCounts(bytes) ?? damaged(`bufferViews[${bufferView}] of ${place} is not Draco data`)
  checkCount(primitive.indices ?? primitive.attributes.POSITION, triangles && triangles * 3, place, json)
  checkCount(primitive.attributes.POSITION, points, place, json)
  const attributes = namesOf(primitive).map((name) => {
    const { componentType, type } = json.accessors![primitive.attributes[name]]
    return { id: ids[name], componentType, width: WIDTHS[type] }
  })
  return { bytes, attributes }
}

/** Gives each compressed primitive plain accessors, whose bytes are added to `views`. */
export async function expandDraco(json: Gltf, views: Uint8Array[], renderer: WebGLRenderer | null): Promise<void> {
  const { accessors = [], bufferViews = [] } = json
  const compressed = primitivesOf(json).filter(([{ extensions }]) => extensions?.KHR_draco_mesh_compression)
  // Meshes that differ only in their material share a stream.
  const sharing = new Map<string, { primitives: Primitive[]; place: string }>()
  for (const [primitive, place] of compressed) {
    const key = JSON.stringify([streamOf(primitive), primitive.attributes])
    if (!sharing.has(key)) sharing.set(key, { primitives: [], place })
    sharing.get(key)!.primitives.push(primitive)
  }
  const streams = [...sharing.values()]
  const jobs = streams.map(({ primitives, place }) => jobOf(primitives[0], place, json, views))
  const results = await runDraco(jobs, renderer)
  const add = (accessor: Accessor, bytes: Uint8Array): number => {
    views.push(bytes)
    const bufferView = bufferViews.push({ buffer: 0, byteLength: bytes.length }) - 1
    return accessors.push({ ...accessor, bufferView, byteOffset: 0, sparse: undefined }) - 1
  }
  streams.forEach(({ primitives, place }, i) => {
    const [result, [first]] = [results[i], primitives]
    if (result.error !== undefined) {
      damaged(
        `the Draco data of ${place}, in bufferViews[${streamOf(first).bufferView}], does not decode: ${result.error}`,
      )
    }
    checkCount(first.attributes.POSITION, result.points, place, json)
    const attributes = { ...first.attributes }
    namesOf(first).forEach((name, n) => {
      attributes[name] = add({ ...accessors[attributes[name]], count: result.points }, result.attributes[n])
    })
    const indices =
      result.indices && add({ componentType: UINT32, type: 'SCALAR', count: result.indices.length / 4 }, result.indices)
    for (const primitive of primitives) {
      // Draco gives a list of triangles, even of a strip.
      Object.assign(primitive, { attributes, indices, mode: result.indices ? undefined : primitive.mode })
      delete primitive.extensions!.KHR_draco_mesh_compression
    }
  })
}
