import {
  Box3,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  Sphere,
  type BufferGeometry,
  type Color,
  type Frustum,
  type Intersection,
  type Material,
  type Mesh,
  type Raycaster,
} from 'three'
import { transformBox } from '../math/transform-box.js'
import type { Allocation, Heap } from '../memory/heap.js'
import type { CopyChanges } from './copy-changes.js'

const FIRST_CAPACITY = 4
const worldBounds = new Box3()
const copyBounds = new Box3()

/** One copy's place in a batch. */
export class Instance {
  cell: Cell | null = null
  slot = 0

  /** `mesh` is what it is a copy of, and `id` is what a ray reports as its `instanceId`. */
  constructor(
    readonly mesh: Mesh,
    readonly id = 0,
  ) {}
}

/** What all the cells of a batch have in common. */
export interface CellStyle {
  readonly geometry: BufferGeometry
  readonly material: Material | Material[]
  readonly castShadow: boolean
  readonly receiveShadow: boolean
  readonly heap: Heap
  readonly changes: CopyChanges
  /** Whether each copy has a colour of its own. */
  readonly colored?: boolean
  /** Whether rays hit the cells. They do not when each copy has a mesh of its own to hit. */
  readonly solid?: boolean
}

/** Copies that lie near each other: one draw call, culled as a whole by whichever camera or light is drawing. */
export class Cell extends InstancedMesh {
  readonly instances: Instance[] = []
  /** Contains every copy. It only grows, until `fit`. */
  readonly bounds = new Box3()
  /** Moves and removals since `fit`. */
  looseness = 0
  /** Whether its batch has it on the list of cells to tidy. */
  listed = false
  private allocations: Allocation[] = []

  /** `shape` is the centre and half size of the geometry's box. */
  constructor(
    readonly style: CellStyle,
    readonly shape: readonly number[],
  ) {
    const { geometry, material } = style
    super(geometry, material, 0)
    this.castShadow = style.castShadow
    this.receiveShadow = style.receiveShadow
    this.matrixAutoUpdate = false
    this.matrixWorldNeedsUpdate = true
    this.boundingBox = this.bounds
    this.boundingSphere = new Sphere()
    this.reserve(FIRST_CAPACITY)
  }

  /** Gives a copy a slot, which is then to be written. */
  insert(instance: Instance): void {
    if (this.count === this.instanceMatrix.count) this.reserve(this.count * 2)
    instance.cell = this
    instance.slot = this.count++
    this.instances.push(instance)
  }

  /** Takes a copy, with its colour, from another cell. */
  adopt(instance: Instance): void {
    const { slot } = instance
    const other = instance.cell!
    this.insert(instance)
    this.instanceMatrix.copyAt(instance.slot, other.instanceMatrix, slot)
    this.enclose(instance.slot)
    if (other.instanceColor) this.instanceColor?.copyAt(instance.slot, other.instanceColor, slot)
    other.vacate(slot)
  }

  /** Fills a slot with the last copy. */
  vacate(slot: number): void {
    const last = this.instances.pop()!
    this.count--
    this.looseness++
    if (slot === this.count) return
    this.instances[slot] = last
    last.slot = slot
    this.instanceMatrix.array.copyWithin(slot * 16, this.count * 16, this.count * 16 + 16)
    this.instanceColor?.copyAt(slot, this.instanceColor, this.count)
  }

  holds(slot: number, matrix: ArrayLike<number>): boolean {
    const { array } = this.instanceMatrix
    for (let i = 14; i >= 0; i--) if (array[slot * 16 + i] !== Math.fround(matrix[i])) return false
    return true
  }

  write(slot: number, matrix: readonly number[], size: readonly number[]): void {
    const { array } = this.instanceMatrix
    for (let column = 0, at = slot * 16; column < 4; column++, at += 4) {
      const scale = column < 3 ? size[column] : 1
      array[at] = matrix[column * 4] * scale
      array[at + 1] = matrix[column * 4 + 1] * scale
      array[at + 2] = matrix[column * 4 + 2] * scale
      array[at + 3] = matrix[column * 4 + 3] * scale
    }
    this.enclose(slot)
  }

  paint(slot: number, color: Color): void {
    this.instanceColor?.setXYZ(slot, color.r, color.g, color.b)
  }

  /** The box round one copy, in the cell's space. */
  boundsOf(slot: number, target: Box3): Box3 {
    const m = this.instanceMatrix.array
    const s = this.shape
    const at = slot * 16
    const x = m[at] * s[0] + m[at + 4] * s[1] + m[at + 8] * s[2] + m[at + 12]
    const y = m[at + 1] * s[0] + m[at + 5] * s[1] + m[at + 9] * s[2] + m[at + 13]
    const z = m[at + 2] * s[0] + m[at + 6] * s[1] + m[at + 10] * s[2] + m[at + 14]
    target.min.x = x - Math.abs(m[at]) * s[3] - Math.abs(m[at + 4]) * s[4] - Math.abs(m[at + 8]) * s[5]
    target.min.y = y - Math.abs(m[at + 1]) * s[3] - Math.abs(m[at + 5]) * s[4] - Math.abs(m[at + 9]) * s[5]
    target.min.z = z - Math.abs(m[at + 2]) * s[3] - Math.abs(m[at + 6]) * s[4] - Math.abs(m[at + 10]) * s[5]
    target.max.x = 2 * x - target.min.x
    target.max.y = 2 * y - target.min.y
    target.max.z = 2 * z - target.min.z
    return target
  }

  /** Shrinks the bounds to the copies. */
  fit(): void {
    this.bounds.makeEmpty()
    for (let slot = 0; slot < this.count; slot++) this.enclose(slot)
    this.looseness = 0
  }

  /** Makes the changes so far visible to three. */
  publish(): void {
    this.instanceMatrix.needsUpdate = true
    if (this.instanceColor) this.instanceColor.needsUpdate = true
    this.bounds.getBoundingSphere(this.boundingSphere!)
  }

  /** Gives back the room that a split has left unused. */
  trim(): void {
    if (this.instanceMatrix.count > this.count * 2) this.reserve(Math.max(FIRST_CAPACITY, this.count))
  }

  free(): void {
    for (const allocation of this.allocations) allocation.free()
    this.removeFromParent()
  }

  override intersectsFrustum(frustum: Frustum): boolean {
    return this.count > 0 && frustum.intersectsBox(transformBox(this.bounds, this.matrixWorld, worldBounds))
  }

  override raycast(raycaster: Raycaster, hits: Intersection[]): void {
    if (!this.style.solid) return
    const first = hits.length
    super.raycast(raycaster, hits)
    for (const hit of hits.slice(first)) hit.instanceId = this.instances[hit.instanceId!].id
  }

  /** A copy of the scene, as an exporter makes, gets a plain instanced mesh. */
  override clone(): this {
    return new InstancedMesh(this.geometry, this.material, 0).copy(this) as this
  }

  private enclose(slot: number): void {
    const { min: low, max: high } = this.boundsOf(slot, copyBounds)
    const { min, max } = this.bounds
    // Comparing, unlike Math.min, ignores a NaN: one broken copy must not hide its neighbours.
    if (low.x < min.x) min.x = low.x
    if (low.y < min.y) min.y = low.y
    if (low.z < min.z) min.z = low.z
    if (high.x > max.x) max.x = high.x
    if (high.y > max.y) max.y = high.y
    if (high.z > max.z) max.z = high.z
  }

  private reserve(capacity: number): void {
    const { heap, colored, geometry } = this.style
    for (const allocation of this.allocations) allocation.free()
    this.allocations = []
    const resized = (old: InstancedBufferAttribute | null, size: number, what: string): InstancedBufferAttribute => {
      const array = new Float32Array(capacity * size).fill(1)
      if (old) array.set(old.array.subarray(0, this.count * size))
      const name = `${geometry.name || geometry.type} instance ${what}`
      this.allocations.push(heap.allocate('buffer', name, array.byteLength, () => this.dispose()))
      return new InstancedBufferAttribute(array, size).setUsage(DynamicDrawUsage)
    }
    this.instanceMatrix = resized(this.instanceMatrix, 16, 'matrices')
    if (colored) this.instanceColor = resized(this.instanceColor, 3, 'colours')
  }
}
