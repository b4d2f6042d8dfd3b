import { Vector3, type BufferAttribute, type BufferGeometry, type InterleavedBufferAttribute, type Mesh } from 'three'
import type { Allocation, Heap } from '../memory/heap.js'
import { Posing } from './posing.js'
import { TriangleTree, type Form } from './triangle-tree.js'

type Attribute = BufferAttribute | InterleavedBufferAttribute

/** A tree whose vertices have moved is refitted, until it is this many times as loose as when it was built. */
const LOOSEST = 2

const vertex = new Vector3()

const versionOf = (attribute: Attribute): number => ('data' in attribute ? attribute.data.version : attribute.version)

/** What rays know of one geometry: its box, and from the first ray that enters the box, its tree. */
export class Surface {
  /** The least and the greatest corner. */
  readonly box = new Float32Array(6)
  /** The centre and the radius of a sphere round the box. */
  readonly sphere = new Float64Array(4)
  tree: TriangleTree | null = null
  private rest: Form | null = null
  private posed: Form | null = null
  private posing: Posing | null = null
  private position: Attribute | undefined
  private index: BufferAttribute | null = null
  private positionVersion = -1
  private indexVersion = -1
  private moved = false
  private looseness = 0
  private readonly allocations: Allocation[] = []

  constructor(
    private readonly geometry: BufferGeometry,
    private readonly heap: Heap,
  ) {}

  /** Catches up with changes to the geometry. Returns whether it has any triangle. */
  refresh(): boolean {
    const { index, attributes } = this.geometry
    const position = attributes.position as Attribute | undefined
    if (!position || (index ?? position).count < 3) return false
    if (position !== this.position || index !== this.index || (index?.version ?? -1) !== this.indexVersion) {
      this.free()
      this.position = position
      this.index = index
      this.indexVersion = index?.version ?? -1
    } else if (versionOf(position) === this.positionVersion) return true
    this.positionVersion = versionOf(position)
    this.moved = true
    this.posing = null
    this.measure(position)
    return true
  }

  /** Follows the bones and morph targets of whichever mesh last asked. */
  poser(): Posing {
    return (this.posing ??= new Posing(this.geometry))
  }

  /** The vertices as they are stored. */
  atRest(): Form {
    if (this.rest && this.moved) {
      this.read(this.rest.positions)
      if (!(this.tree!.fit(this.rest) <= this.looseness * LOOSEST)) this.free()
    }
    this.moved = false
    if (this.rest) return this.rest
    const positions = this.read(new Float32Array(this.position!.count * 3))
    this.tree = new TriangleTree(positions, this.index)
    this.rest = this.createForm(positions, 'BVH', this.tree.bytes)
    this.looseness = this.tree.fit(this.rest)
    return this.rest
  }

  /** The vertices as a mesh's bones and morph targets put them. */
  posedAs(mesh: Mesh): Form {
    const { length } = this.atRest().positions
    if (!this.poser().adopt(mesh) && this.posed) return this.posed
    const posed = (this.posed ??= this.createForm(new Float32Array(length), 'posed BVH', 0))
    for (let i = 0; i < length / 3; i++) mesh.getVertexPosition(i, vertex).toArray(posed.positions, i * 3)
    this.tree!.fit(posed)
    return posed
  }

  free(): void {
    for (const allocation of this.allocations.splice(0)) allocation.free()
    this.tree = this.rest = this.posed = null
  }

  private createForm(positions: Float32Array, what: string, moreBytes: number): Form {
    const boxes = new Float32Array(this.tree!.nodes * 6)
    const name = `${this.geometry.name || this.geometry.type} ${what}`
    this.allocations.push(this.heap.allocate('bvh', name, positions.byteLength + boxes.byteLength + moreBytes))
    return { positions, boxes }
  }

  /** Attributes may be interleaved or quantised, so the tree has a plain copy. */
  private read(target: Float32Array): Float32Array {
    const position = this.position!
    for (let i = 0; i < position.count; i++) vertex.fromBufferAttribute(position, i).toArray(target, i * 3)
    return target
  }

  private measure(position: Attribute): void {
    const { box, sphere } = this
    box.fill(Infinity, 0, 3).fill(-Infinity, 3)
    for (let i = 0; i < position.count; i++) {
      for (let axis = 0; axis < 3; axis++) {
        const value = position.getComponent(i, axis)
        if (value < box[axis]) box[axis] = value
        if (value > box[axis + 3]) box[axis + 3] = value
      }
    }
    for (let axis = 0; axis < 3; axis++) sphere[axis] = (box[axis] + box[axis + 3]) / 2
    sphere[3] = Math.hypot(box[3] - box[0], box[4] - box[1], box[5] - box[2]) / 2
  }
}
