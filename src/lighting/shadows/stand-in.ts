import { Box3, DynamicDrawUsage, InstancedMesh, type Material, type Object3D } from 'three'
import { transformBox } from '../../math/transform-box.js'
import type { Allocation, Heap } from '../../memory/heap.js'
import { Cell } from '../../render/cell.js'
import type { Caster } from './caster.js'
import { facesSeeingBox, type Viewpoint } from './faces.js'
import { viewOf } from './view-of.js'

const box = new Box3()

/** What is drawn into the atlas in place of a caster. */
export interface StandIn {
  /** Works out which faces of a light see it, and returns those. */
  look(light: Viewpoint): number
  /** The object to draw for one of those faces. */
  objectFor(face: number): Object3D
  free(): void
}

function forMesh({ mesh, bounds }: Caster, material: Material | Material[]): StandIn {
  const view = viewOf(mesh, { material })
  const objectFor = (): Object3D => {
    mesh.lazyPose?.pose()
    return view
  }
  return { look: (light) => facesSeeingBox(bounds, light), objectFor, free() {} }
}

/** Only those of a cell's copies that a face sees. A cell is much wider than a torch's range. */
class Gathering implements StandIn {
  private mesh!: InstancedMesh
  private faces = new Uint8Array(0)
  private allocation: Allocation | undefined

  constructor(
    private readonly caster: Caster,
    private readonly cell: Cell,
    private readonly material: Material | Material[],
    private readonly heap: Heap,
  ) {
    this.reserve(1)
  }

  look(light: Viewpoint): number {
    const { cell } = this
    if (facesSeeingBox(this.caster.bounds, light) === 0) return 0
    if (this.faces.length < cell.count) this.faces = new Uint8Array(cell.count * 2)
    let all = 0
    let seen = 0
    for (let slot = 0; slot < cell.count; slot++) {
      const faces = facesSeeingBox(transformBox(cell.boundsOf(slot, box), cell.matrixWorld, box), light)
      this.faces[slot] = faces
      all |= faces
      if (faces !== 0) seen++
    }
    if (seen > this.mesh.instanceMatrix.count) this.reserve(seen * 2)
    return all
  }

  objectFor(face: number): Object3D {
    const { cell, mesh, faces } = this
    const source = cell.instanceMatrix.array
    const { array } = mesh.instanceMatrix
    let at = 0
    for (let slot = 0; slot < cell.count; slot++) {
      if (faces[slot] & (1 << face)) for (let i = slot * 16; i < slot * 16 + 16; i++) array[at++] = source[i]
    }
    mesh.count = at / 16
    mesh.instanceMatrix.needsUpdate = true
    return mesh
  }

  free(): void {
    this.allocation?.free()
  }

  private reserve(capacity: number): void {
    const { cell } = this
    this.free()
    const mesh = (this.mesh = new InstancedMesh(cell.geometry, this.material, capacity))
    Object.assign(mesh, { matrixWorld: cell.matrixWorld, boundingSphere: cell.boundingSphere, frustumCulled: false })
    mesh.instanceMatrix.setUsage(DynamicDrawUsage)
    this.allocation = this.heap.allocate('buffer', 'shadow casters', capacity * 64, () => mesh.dispose())
  }
}

export function createStandIn(caster: Caster, material: Material | Material[], heap: Heap): StandIn {
  return caster.mesh instanceof Cell ? new Gathering(caster, caster.mesh, material, heap) : forMesh(caster, material)
}
