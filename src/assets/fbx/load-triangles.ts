import type { BufferGeometry, Mesh } from 'three'
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js'
import { pointOf, type Layer, type Polygons } from '../../formats/fbx/polygons.js'
import { writeBinary, type Entry } from '../../formats/fbx/write-binary.js'

/** A mesh as unindexed triangles. Every array has an item for each of their corners. */
export interface Triangles {
  /** The file's vertex, by which skins and shapes refer to it. */
  readonly points: Int32Array
  readonly slots: Int32Array
  readonly position: Float32Array
  readonly normal: Float32Array | undefined
  readonly color: Float32Array | undefined
  readonly uvs: Float32Array[]
}

const [GEOMETRY, MODEL] = [1, 2]

function element(kind: string, number: number, name: string, indexName: string, layer?: Omit<Layer, 'name'>): Entry[] {
  if (!layer) return []
  const children: Entry[] = [
    ['MappingInformationType', ['ByPolygonVertex']],
    ['ReferenceInformationType', ['IndexToDirect']],
    [name, [layer.values]],
    [indexName, [layer.indices]],
  ]
  return [[kind, [number], children]]
}

function load(content: Entry[]): BufferGeometry {
  const objects: Entry[] = [
    ['Geometry', [GEOMETRY, '', 'Mesh'], content],
    ['Model', [MODEL, '', 'Mesh']],
  ]
  const file = writeBinary([
    ['Objects', [], objects],
    ['Connections', [], [['C', ['OO', GEOMETRY, MODEL]]]],
  ])
  return (new FBXLoader().parse(file, '').children[0] as Mesh).geometry
}

/**
 * Has three's loader turn a mesh's polygons into triangles. It is given a file with that checked mesh alone: given the
 * original it needs `window` and `document`, logs, leaks blob URLs, and misplaces pivots, instances and shared bones.
 */
export function loadTriangles({ points, corners, slots, normals, colors, uvs }: Polygons): Triangles {
  // The loader forgets where a corner came from, so that travels as one more UV set.
  const origins = {
    values: new Float64Array(corners.length * 2).map((_, i) => (i % 2 ? slots[i >> 1] : pointOf(corners[i >> 1]))),
    indices: corners.map((_, i) => i),
  }
  const { attributes } = load([
    ['Vertices', [points]],
    ['PolygonVertexIndex', [corners]],
    ...element('LayerElementNormal', 0, 'Normals', 'NormalsIndex', normals),
    ...element('LayerElementColor', 0, 'Colors', 'ColorIndex', colors),
    ...[origins, ...uvs].flatMap((layer, i) => element('LayerElementUV', i, 'UV', 'UVIndex', layer)),
  ])
  // The loader keeps its last file in module variables.
  load([])

  const array = (name: string) => attributes[name]?.array as Float32Array | undefined
  const found = array('uv') ?? new Float32Array()
  return {
    points: new Int32Array(found.length / 2).map((_, i) => found[2 * i]),
    slots: new Int32Array(found.length / 2).map((_, i) => found[2 * i + 1]),
    position: array('position')!,
    normal: array('normal'),
    color: array('color'),
    uvs: uvs.map((_, i) => array(`uv${i + 1}`)!),
  }
}
