import { BufferAttribute, BufferGeometry, LineBasicMaterial, LineSegments } from 'three'
import type { Allocation, Heap } from '../memory/heap.js'
import type { PhysicsWorld } from './physics-world.js'

/** Draws every collider and joint as lines. */
export class DebugView extends LineSegments<BufferGeometry, LineBasicMaterial> {
  private allocation: Allocation | undefined

  constructor(
    private readonly world: PhysicsWorld,
    private readonly heap?: Heap,
  ) {
    super(
      new BufferGeometry(),
      new LineBasicMaterial({ vertexColors: true, toneMapped: false, depthTest: false, transparent: true, fog: false }),
    )
    this.name = 'physics debug view'
    this.frustumCulled = this.matrixWorldAutoUpdate = false
  }

  override raycast(): void {}

  /** Before the first tick there would be nothing to show, unless the bodies are made `early`. An editor never steps them. */
  refresh(early = true): void {
    const { space } = this.world
    if (space.engine.editing || (early && space.engine.tick === 0)) {
      this.world.sync()
      if (space.engine.editing) this.placeKinematic()
      space.world.propagateModifiedBodyPositionsToColliders()
    }
    const { vertices, colors } = space.world.debugRender()
    if (vertices.length > (this.geometry.attributes.position?.array.length ?? 0)) this.reserve(vertices.length * 2)
    const { position, color } = this.geometry.attributes as Record<string, BufferAttribute | undefined>
    this.geometry.setDrawRange(0, vertices.length / 3)
    if (!position || !color) return
    position.set(vertices).needsUpdate = true
    color.set(colors).needsUpdate = true
  }

  free(): void {
    this.allocation?.free()
    this.material.dispose()
  }

  /** A kinematic body goes to its actor's place only in a step. */
  private placeKinematic(): void {
    for (const body of this.world.space.world.bodies.getAll()) {
      if (!body.isKinematic()) continue
      const rotation = body.nextRotation()
      body.setTranslation(body.nextTranslation(), false)
      body.setRotation(rotation, false)
    }
  }

  private reserve(numbers: number): void {
    this.allocation?.free()
    const geometry = (this.geometry = new BufferGeometry())
    geometry.setAttribute('position', new BufferAttribute(new Float32Array(numbers), 3))
    geometry.setAttribute('color', new BufferAttribute(new Float32Array((numbers / 3) * 4), 4))
    const heap = this.heap ?? this.world.space.engine.heaps.open('physics')
    this.allocation = heap.allocate('geometry', this.name, (numbers / 3) * 28, () => geometry.dispose())
  }
}
