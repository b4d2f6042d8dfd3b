import { Matrix4, Mesh, SkinnedMesh, type BufferGeometry, type Material } from 'three'
import type { Steps } from '../../formats/steps.js'
import { childrenOf, type XObject } from '../../formats/x/objects.js'
import { quote } from '../../formats/x/tokens.js'
import type { Frames, Placement } from './frames.js'
import { GeometryCutter, type Mirroring } from './geometry.js'
import type { Materials } from './materials.js'
import type { Report } from './report.js'
import { Skin } from './skin.js'
import { readSurface, type Surface } from './surface.js'

type XMesh = XObject<'Mesh'>

/** Copies share their memory, but each is measured and drawn. */
const MOST_TRIANGLES = 100_000_000

/** What every copy of a mesh shares. */
interface Prepared {
  readonly surface: Surface
  readonly skin?: Skin
  readonly faces: Map<Material, Uint32Array>
  /** One geometry for each material, by how the copy is mirrored. */
  readonly geometries: Map<string, BufferGeometry[]>
}

/** The faces that share a material. */
interface Group {
  count: number
  faces: Uint32Array
}

/** Counts each face in the group of its `chosen` slot, and lists it there if there is room. The last slot is for those out of range. */
function deal(
  starts: Uint32Array,
  chosen: Uint32Array,
  bySlot: (Group | undefined)[],
  open: (slot: number) => Group,
): void {
  for (let face = 0, slot = 0; face < starts.length - 1; face++) {
    // A short list's last entry stands for the faces after it.
    if (face < chosen.length) slot = Math.min(chosen[face], bySlot.length - 1)
    if (starts[face + 1] - starts[face] < 3) continue
    const group = (bySlot[slot] ??= open(slot))
    if (group.count < group.faces.length) group.faces[group.count] = face
    group.count++
  }
}

/** Hangs the file's meshes on its frames: a Mesh for each material. */
export class Meshes {
  private readonly prepared = new Map<XMesh, Prepared>()
  private triangles = 0

  constructor(
    private readonly frames: Frames,
    private readonly materials: Materials,
    private readonly report: Report,
  ) {}

  *add(mesh: XMesh, placement: Placement): Steps {
    if (!this.prepared.has(mesh)) this.prepared.set(mesh, yield* this.prepare(mesh))
    const prepared = this.prepared.get(mesh)!
    if (prepared.faces.size === 0) return
    this.frames.spend(prepared.faces.size, mesh)
    this.triangles += mesh.faces.corners.length - 2 * (mesh.faces.starts.length - 1)
    if (this.triangles > MOST_TRIANGLES) {
      this.report.fail(`the scene grows past ${MOST_TRIANGLES} triangles`, mesh, 'Split the model into several files')
    }
    const bound = prepared.skin?.bind(placement)
    const mirrored = placement.node.matrixWorld.determinant() < 0
    const geometries = yield* this.cut(prepared, { vertices: bound?.mirrors ?? mirrored, node: mirrored })
    ;[...prepared.faces.keys()].forEach((material, i) => {
      const part = new (bound ? SkinnedMesh : Mesh)(geometries[i], material)
      if (bound) (part as SkinnedMesh).bind(bound.skeleton, new Matrix4())
      placement.node.add(this.frames.name(part, mesh.name, 'Mesh'))
    })
  }

  private *cut({ surface, faces, geometries }: Prepared, mirroring: Mirroring): Steps<BufferGeometry[]> {
    const key = `${mirroring.vertices} ${mirroring.node}`
    if (!geometries.has(key)) {
      const cutter = new GeometryCutter(surface, mirroring)
      const made: BufferGeometry[] = []
      for (const list of faces.values()) {
        yield
        made.push(yield* cutter.cut(list))
      }
      geometries.set(key, made)
    }
    return geometries.get(key)!
  }

  private *prepare(mesh: XMesh): Steps<Prepared> {
    const surface = yield* readSurface(mesh, this.report)
    yield
    const skin = childrenOf(mesh, 'SkinWeights').length > 0 ? new Skin(mesh, this.frames, this.report) : undefined
    if (skin) {
      surface.attributes.set('skinIndex', { values: skin.indices, size: 4 })
      surface.attributes.set('skinWeight', { values: skin.weights, size: 4 })
    }
    return { surface, skin, faces: this.groupFaces(mesh, surface.attributes.has('color')), geometries: new Map() }
  }

  private groupFaces(mesh: XMesh, vertexColors: boolean): Map<Material, Uint32Array> {
    const list = childrenOf(mesh, 'MeshMaterialList').at(0)
    const slots = (list ?? mesh).children.filter(({ type }) => type === 'Material' || (list && type === 'Reference'))
    const groups = new Map<Material, Group>()
    const open = (slot: number): Group => {
      const given = slots.at(slot)
      if (given?.type === 'Reference')
        this.report.warn(`there is no material ${quote(given.name || given.guid)}`, given)
      if (!given && list && slots.length > 0) this.report.warn('a face uses a material that is not in the list', list)
      const material = this.materials.get(given?.type === 'Material' ? given : undefined, vertexColors)
      if (!groups.has(material)) groups.set(material, { count: 0, faces: new Uint32Array() })
      return groups.get(material)!
    }
    const bySlot: (Group | undefined)[] = Array.from({ length: slots.length + 1 })
    const chosen = list?.faceMaterials ?? new Uint32Array()
    // The first pass only counts, as a list that grows to a million faces is copied many times over.
    deal(mesh.faces.starts, chosen, bySlot, open)
    for (const group of groups.values()) Object.assign(group, { count: 0, faces: new Uint32Array(group.count) })
    deal(mesh.faces.starts, chosen, bySlot, open)
    return new Map(Array.from(groups, ([material, { faces }]) => [material, faces]))
  }
}
