import {
  Box3,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  Sphere,
  Vector3,
  type BufferGeometry,
  type Camera,
  type Frustum,
  type Intersection,
  type Material,
  type Mesh,
  type Raycaster,
} from 'three'
import { transformBox } from '../math/transform-box.js'
import { readVector } from '../math/write-vector.js'
import type { Allocation, Heap } from '../memory/heap.js'
import type { CopyChanges } from './copy-changes.js'

const FIRST_CAPACITY = 4
const worldBounds = new Box3()
const limits = new Float64Array(6)
const corner = new Vector3()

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
  /** How rays hit the cells. They do not when each copy has a mesh of its own to hit. */
  readonly raycast?: (cell: Cell, raycaster: Raycaster, hits: Intersection[]) => void
}

/** Copies that lie near each other: one draw call, culled as a whole by whichever camera or light is drawing. */
export class Cell extends InstancedMesh {
  readonly instances: Instance[] = []
  /** Whether `boundingBox` is true to the copies. */
  fitted = false
  /** Moves and removals since its strays were sent to their own cells. */
  looseness = 0
  /** Whether its batch has it on the list of cells to tidy. */
  listed = false
  private allocations: Allocation[] = []

  /** `shape` is the centre and half size of the geometry's box. */
  constructor(
    readonly style: CellStyle,
    readonly shape: readonly number[],
    capacity = FIRST_CAPACITY,
  ) {
    const { geometry, material } = style
    super(geometry, material, 0)
    this.castShadow = style.castShadow
    this.receiveShadow = style.receiveShadow
    this.matrixAutoUpdate = false
    this.matrixWorldNeedsUpdate = true
    this.boundingBox = new Box3()
    this.boundingSphere = new Sphere()
    this.reserve(capacity)
  }

  /** The box round its copies. One pass over them costs less than the upload that follows any change. */
  get bounds(): Box3 {
    if (!this.fitted) this.boundsOf(0, this.boundingBox!, this.count)
    this.fitted = true
    return this.boundingBox!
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
    this.fitted = false
    if (other.instanceColor) this.instanceColor?.copyAt(instance.slot, other.instanceColor, slot)
    other.vacate(slot)
  }

  /** Fills a slot with the last copy. */
  vacate(slot: number): void {
    const last = this.instances.pop()!
    this.count--
    this.looseness++
    this.fitted = false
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
    const at = slot * 16
    for (let row = 0; row < 4; row++) {
      array[at + row] = matrix[row] * size[0]
      array[at + row + 4] = matrix[row + 4] * size[1]
      array[at + row + 8] = matrix[row + 8] * size[2]
      array[at + row + 12] = matrix[row + 12]
    }
    this.fitted = false
  }

  /** The box round one copy, or round `count` of them from it on, in the cell's space. */
  boundsOf(slot: number, target: Box3, count = 1): Box3 {
    const m = this.instanceMatrix.array
    const s = this.shape
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity
      let high = -Infinity
      for (let at = slot * 16 + axis; at < (slot + count) * 16; at += 16) {
        const middle = m[at] * s[0] + m[at + 4] * s[1] + m[at + 8] * s[2] + m[at + 12]
        const reach = Math.abs(m[at]) * s[3] + Math.abs(m[at + 4]) * s[4] + Math.abs(m[at + 8]) * s[5]
        // Comparing, unlike Math.min, ignores a NaN: one broken copy must not hide its neighbours.
        if (middle - reach < low) low = middle - reach
        if (middle + reach > high) high = middle + reach
      }
      limits[axis] = low
      limits[axis + 3] = high
    }
    readVector(limits, target.min)
    readVector(limits, target.max, 3)
    return target
  }

  /** Whether a camera sees all of its bounds, taken to be in world space. */
  liesWithin(camera: Camera): boolean {
    const { min, max } = this.bounds
    for (let i = 0; i < 8; i++) {
      corner.x = (i & 1 ? min : max).x
      corner.y = (i & 2 ? min : max).y
      corner.z = (i & 4 ? min : max).z
      const { x, y, z } = corner.project(camera)
      if (Math.max(x * x, y * y, z * z) > 1) return false
    }
    return true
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
    this.style.raycast?.(this, raycaster, hits)
  }

  /** A copy of the scene, as an exporter makes, gets a plain instanced mesh. */
  override clone(): this {
    return new InstancedMesh(this.geometry, this.material, 0).copy(this) as this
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
