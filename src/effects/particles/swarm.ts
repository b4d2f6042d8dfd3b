import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  FloatType,
  Frustum,
  Matrix4,
  Mesh,
  RGBAFormat,
  Sphere,
  Uniform,
  Vector3,
  type Camera,
  type Material,
  type Texture,
  type WebGLRenderer,
} from 'three'
import type { Engine } from '../../kernel/engine.js'
import type { Allocation } from '../../memory/heap.js'
import type { Lease } from '../../memory/shared.js'
import { SceneDepth } from '../../render/scene-depth.js'
import { Roster } from '../../scene/roster.js'
import { COHORT_TEXELS } from './cohorts.js'
import type { EmitterObject } from './emitter.js'
import type { Look } from './look.js'
import { createParticleMaterial } from './material.js'
import { COHORTS_PER_ROW } from './motion-glsl.js'
import { acquireSprite, turnedOver } from './sprites.js'
import { STYLE_TEXELS } from './style.js'

/** What covers is drawn before what glows through it. */
const ORDER = { puff: 1, map: 2, flame: 3, glow: 4 }

const frustum = new Frustum()
const matrix = new Matrix4()
const eye = new Vector3()
const centre = new Vector3()

const doubled = (count: number): number => 2 ** Math.ceil(Math.log2(Math.max(count, 1)))

/** A texture of floats that grows by rows. */
class Table extends Uniform<DataTexture | null> {
  floats = new Float32Array(0)
  allocation: Allocation | undefined

  constructor(
    private readonly engine: Engine,
    private readonly label: string,
    private readonly width: number,
  ) {
    super(null)
  }

  /** Returns its numbers, which will be sent to the GPU. They are blank if it had to grow. */
  open(rows: number): Float32Array {
    if (rows * this.width * 4 > this.floats.length) {
      this.floats = new Float32Array(doubled(rows) * this.width * 4)
      const texture = (this.value = new DataTexture(this.floats, this.width, doubled(rows), RGBAFormat, FloatType))
      this.allocation?.free()
      this.allocation = this.engine.heaps
        .open('particles')
        .allocate('texture', this.label, this.floats.byteLength, () => texture.dispose())
    }
    this.value!.needsUpdate = true
    return this.floats
  }
}

/**
 * The particles of all the emitters with one look, as one indexed mesh with no vertex data: a vertex works out from its
 * number whose corner it is. An instanced quad each would be ten times as slow in a software renderer, and no faster on a GPU.
 */
export class Swarm extends Mesh<BufferGeometry, Material> {
  private readonly emitters = new Roster<EmitterObject>()
  /** The rows of the emitters in view, farthest first. */
  private readonly seen: number[] = []
  private readonly styles: Table
  private readonly cohorts: Table
  private readonly sprite: Lease<Uniform<Texture | null>>
  private readonly clock = { time: 0 }
  private indices: Allocation | undefined
  private restyled = true

  constructor(
    private readonly engine: Engine,
    private readonly look: Look,
  ) {
    super()
    this.styles = new Table(engine, 'particle styles', STYLE_TEXELS)
    this.cohorts = new Table(engine, 'particle cohorts', COHORTS_PER_ROW * COHORT_TEXELS)
    this.sprite = acquireSprite(engine, look)
    const { uniforms } = engine.system(SceneDepth)
    this.material = createParticleMaterial(look, {
      flStyles: this.styles,
      flCohorts: this.cohorts,
      flSprite: this.sprite.value,
      flTurnedOver: turnedOver(this.sprite.value),
      ...uniforms,
    })
    Object.assign(this, {
      name: `${look.sprite} particles`,
      renderOrder: ORDER[look.sprite],
      receiveShadow: look.lit,
      matrixWorldAutoUpdate: false,
    })
    this.reserve(1)
  }

  join(emitter: EmitterObject): void {
    this.emitters.add(emitter)
    this.restyled = true
  }

  leave(emitter: EmitterObject): void {
    this.emitters.delete(emitter)
    this.restyled = true
  }

  free(): void {
    for (const each of [this.indices, this.styles.allocation, this.cohorts.allocation]) each?.free()
    this.sprite.release()
    this.material.dispose()
    this.removeFromParent()
  }

  override raycast(): void {}

  /** three uploads a geometry straight after it asks this, so here is where the indices grow. */
  override intersectsFrustum(view: Frustum): boolean {
    const { items } = this.emitters
    let cohorts = 0
    for (let i = 0; i < items.length; i++) if (isSeen(items[i], view)) cohorts += items[i].cohorts.length
    if (cohorts * this.look.cohortSize * 6 > this.geometry.index!.count) this.reserve(cohorts)
    return cohorts > 0 && (this.look.sprite === 'glow' || this.sprite.value.value !== null)
  }

  override onBeforeRender(renderer: WebGLRenderer, _scene: unknown, camera: Camera): void {
    const { engine, seen, clock } = this
    const { items } = this.emitters
    engine.system(SceneDepth).capture(renderer, camera)
    if (this.restyled) {
      const styles = this.styles.open(items.length)
      items.forEach(({ style }, row) => styles.set(style.row, row * STYLE_TEXELS * 4))
      this.restyled = false
    }
    // Actors are drawn between the last two ticks, so particles are too.
    clock.time = (engine.tick - 1 + engine.loop.alpha) / engine.tickRate
    const count = this.sort(camera)
    let total = 0
    for (let i = 0; i < count; i++) total += items[seen[i]].cohorts.length
    const floats = this.cohorts.open(Math.ceil(total / COHORTS_PER_ROW) || 1)
    for (let i = 0, index = 0; i < count; index += items[seen[i++]].cohorts.length)
      items[seen[i]].cohorts.write(floats, index, seen[i], clock)
    this.geometry.drawRange.count = total * this.look.cohortSize * 6
  }

  private sort(camera: Camera): number {
    const { seen } = this
    const { items } = this.emitters
    frustum.setFromProjectionMatrix(matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse))
    eye.setFromMatrixPosition(camera.matrixWorld)
    let count = 0
    for (let row = 0; row < items.length; row++) {
      const emitter = items[row]
      if (!isSeen(emitter, frustum)) continue
      emitter.distance = emitter.bounds.getCenter(centre).distanceToSquared(eye)
      let at = count++
      for (; at > 0 && items[seen[at - 1]].distance < emitter.distance; at--) seen[at] = seen[at - 1]
      seen[at] = row
    }
    return count
  }

  private reserve(cohorts: number): void {
    const indices = new Uint32Array(doubled(cohorts) * this.look.cohortSize * 6)
    for (let at = 0, corner = 0; at < indices.length; at += 6, corner += 4) {
      indices[at] = corner
      indices[at + 1] = indices[at + 4] = corner + 1
      indices[at + 2] = indices[at + 3] = corner + 2
      indices[at + 5] = corner + 3
    }
    const geometry = Object.assign(new BufferGeometry(), { boundingBox: new Box3(), boundingSphere: new Sphere() })
    this.geometry = geometry.setIndex(new BufferAttribute(indices, 1))
    this.indices?.free()
    this.indices = this.engine.heaps
      .open('particles')
      .allocate('geometry', this.name, indices.byteLength, () => geometry.dispose())
  }
}

function isSeen(emitter: EmitterObject, view: Frustum): boolean {
  return emitter.cohorts.length > 0 && view.intersectsBox(emitter.bounds) && emitter.shown
}
