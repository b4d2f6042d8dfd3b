import {
  BufferGeometry,
  DoubleSide,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  InstancedInterleavedBuffer,
  Mesh,
  MeshBasicMaterial,
  type Color,
  type Vector3,
} from 'three'
import { LineMaterial } from 'three/examples/jsm/lines/LineMaterial.js'
import { LineSegments2 } from 'three/examples/jsm/lines/LineSegments2.js'
import { LineSegmentsGeometry } from 'three/examples/jsm/lines/LineSegmentsGeometry.js'
import type { Allocation, Heap } from '../memory/heap.js'

type Place = Readonly<Vector3>

/** How far above the ground all is drawn, in metres. */
export const LIFT = 0.04
const FIRST_CAPACITY = 256
/** Walls hide it, but neither the floor that it lies on, nor fog, nor the scene's exposure changes it. */
const OVERLAY = {
  vertexColors: true,
  transparent: true,
  depthWrite: false,
  toneMapped: false,
  fog: false,
  polygonOffset: true,
  polygonOffsetFactor: -2,
  polygonOffsetUnits: -8,
}

/** One draw call of things in the world, written between `begin` and `end`. Its buffer grows, and is kept. */
abstract class Ink {
  protected data: Float32Array
  private count = 0
  private buffer: InterleavedBuffer | undefined
  private geometry: Allocation | undefined
  private readonly material: Allocation

  constructor(
    readonly mesh: Mesh<BufferGeometry, LineMaterial | MeshBasicMaterial>,
    private readonly stride: number,
    private readonly heap: Heap,
    name: string,
  ) {
    Object.assign(mesh, { name, visible: false, frustumCulled: false, raycast: () => null })
    this.data = new Float32Array(FIRST_CAPACITY * stride)
    this.material = heap.allocate('material', `navigation ${name}`, 0, () => mesh.material.dispose())
  }

  begin(): void {
    this.count = 0
  }

  end(): void {
    const { mesh, data, count } = this
    mesh.visible = count > 0
    if (count === 0) return
    if (this.buffer?.array === data) this.buffer.needsUpdate = true
    else {
      this.geometry?.free()
      this.buffer = this.bind()
      const { geometry, name } = mesh
      this.geometry = this.heap.allocate('geometry', `navigation ${name}`, data.byteLength, () => geometry.dispose())
    }
    this.show(count)
  }

  free(): void {
    this.geometry?.free()
    this.material.free()
  }

  /** Gives the mesh a new geometry over `data`, since three cannot resize a buffer. */
  protected abstract bind(): InterleavedBuffer

  protected abstract show(count: number): void

  /** Makes room for one more item, and gives its offset. */
  protected next(): number {
    const at = this.count++ * this.stride
    if (at === this.data.length) {
      const grown = new Float32Array(at * 2)
      grown.set(this.data)
      this.data = grown
    }
    return at
  }

  protected write(at: number, place: Place, color: Color): void {
    const { data } = this
    data[at] = place.x
    data[at + 1] = place.y + LIFT
    data[at + 2] = place.z
    data[at + 3] = color.r
    data[at + 4] = color.g
    data[at + 5] = color.b
  }
}

/** Lines that are `width` CSS pixels wide. */
export class Strokes extends Ink {
  constructor(heap: Heap, name: string, width: number) {
    super(new LineSegments2(undefined, new LineMaterial({ ...OVERLAY, linewidth: width })), 12, heap, name)
  }

  line(from: Place, to: Place, color: Color): void {
    // The shader divides by the length.
    if (from.distanceToSquared(to) < 1e-10) return
    const at = this.next()
    this.write(at, from, color)
    this.write(at + 6, to, color)
  }

  protected bind(): InterleavedBuffer {
    const buffer = new InstancedInterleavedBuffer(this.data, 12)
    this.mesh.geometry = new LineSegmentsGeometry()
    for (const [i, name] of ['instanceStart', 'instanceColorStart', 'instanceEnd', 'instanceColorEnd'].entries()) {
      this.mesh.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 3, i * 3))
    }
    return buffer
  }

  protected show(count: number): void {
    ;(this.mesh.geometry as LineSegmentsGeometry).instanceCount = count
  }
}

/** Triangles, with a colour and an opacity at each corner. */
export class Washes extends Ink {
  constructor(heap: Heap, name: string) {
    const material = new MeshBasicMaterial({ ...OVERLAY, side: DoubleSide, forceSinglePass: true })
    super(new Mesh(undefined, material), 7, heap, name)
  }

  corner(place: Place, color: Color, opacity: number): void {
    const at = this.next()
    this.write(at, place, color)
    this.data[at + 6] = opacity
  }

  protected bind(): InterleavedBuffer {
    const buffer = new InterleavedBuffer(this.data, 7)
    this.mesh.geometry = new BufferGeometry()
      .setAttribute('position', new InterleavedBufferAttribute(buffer, 3, 0))
      .setAttribute('color', new InterleavedBufferAttribute(buffer, 4, 3))
    return buffer
  }

  protected show(count: number): void {
    this.mesh.geometry.setDrawRange(0, count)
  }
}
