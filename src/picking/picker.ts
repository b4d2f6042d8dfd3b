import type { BatchedMesh, InstancedBufferGeometry, Mesh, Object3D, Vector3 } from 'three'
import { Rays, type RayOptions } from '../contracts/rays.js'
import { describe } from '../formats/describe.js'
import type { Engine } from '../kernel/engine.js'
import { readPoint, type Point } from '../math/point.js'
import type { Part } from '../render/part.js'
import { Stage } from '../scene/stage.js'
import { Hit } from './hit.js'
import { Search } from './search.js'
import { Surfaces } from './surfaces.js'

const DEFAULTS: RayOptions = Object.freeze({})

/** Reads a point, and says whether it is one. `isPoint` sees so many kinds of object that V8 boxes its numbers. */
function read(point: Point, target: Vector3): boolean {
  if (typeof point !== 'object' || point === null) return false
  const { x, y, z } = readPoint(point, target)
  return Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z)
}

/** Rays against the triangles that are drawn. It needs no physics. */
export class Picker implements Rays {
  private readonly stage: Stage
  private readonly surfaces: Surfaces
  private readonly search: Search
  /** The batches' cells and the meshes that draw themselves. It keeps its storage between casts. */
  private readonly meshes: (Mesh | undefined)[] = []
  private count = 0
  private holds = 0
  private casting = false

  constructor(private readonly engine: Engine) {
    this.stage = engine.system(Stage)
    this.surfaces = new Surfaces(engine)
    this.search = new Search(this.surfaces)
    engine.systems.provide(Rays, this)
  }

  /** The first thing along a ray, or null. Give a `target` to have it filled, in place of a new hit. */
  cast(origin: Point, direction: Point, options: RayOptions = DEFAULTS, target?: Hit): Hit | null {
    const hit = this.find(origin, direction, options) ? (target ?? new Hit()).copy(this.search.finish()) : null
    this.search.forget()
    return hit
  }

  /** Only how far a ray gets, in metres, or Infinity. */
  distance(origin: Point, direction: Point, options: RayOptions = DEFAULTS): number {
    const found = this.find(origin, direction, options)
    this.search.forget()
    return found ? this.search.hit.distance : Infinity
  }

  together(work: () => void): void {
    this.hold()
    try {
      work()
    } finally {
      this.release()
    }
  }

  /** @internal */
  dispose(): void {
    this.surfaces.dispose()
  }

  private find(origin: Point, direction: Point, options: RayOptions): boolean {
    const { search, meshes } = this
    const { ray } = search
    if (this.casting) throw new Error("A ray's filter cast another ray. Cast it before or after.")
    if (!read(origin, ray.origin))
      throw new TypeError(`A ray's origin is ${describe(origin)}. Give three finite numbers.`)
    if (!read(direction, ray.direction) || ray.direction.lengthSq() === 0) {
      throw new TypeError(`A ray's direction is ${describe(direction)}. Give three finite numbers, not all 0.`)
    }
    ray.far = options.range ?? Infinity
    if (!(ray.far >= 0)) throw new RangeError(`A ray's range is ${describe(options.range)}. Give 0 or more metres.`)
    ray.direction.normalize()
    search.options = options
    search.found = false
    if (this.engine.disposed) return false
    this.hold()
    this.casting = true
    try {
      for (let i = 0; i < this.count; i++) search.visit(meshes[i]!)
    } finally {
      this.casting = false
      this.release()
    }
    return search.found
  }

  private hold(): void {
    if (this.holds === 0) {
      this.stage.update()
      // The walk that three makes to draw, which passes over all that is in batches.
      this.stage.shortcuts.take('draw')
      this.gather(this.engine.scene, this.engine.camera.layers.mask)
      this.stage.shortcuts.leave()
    }
    this.holds++
  }

  private release(): void {
    if (--this.holds > 0) return
    // In Chromium, `fill` may make the array anew.
    while (this.count > 0) this.meshes[--this.count] = undefined
  }

  private gather(
    object: Object3D & Partial<Pick<Part, 'isMesh' | 'batch' | 'replaced' | 'geometry'>>,
    layers: number,
  ): void {
    if (!object.visible) return
    if (object.isMesh && !object.batch && !object.replaced && (object.layers.mask & layers) !== 0) {
      // Only their shaders know where the triangles of these are.
      const placedByShader =
        (object.geometry as Partial<InstancedBufferGeometry>).isInstancedBufferGeometry ??
        (object as Partial<BatchedMesh>).isBatchedMesh
      if (!placedByShader) this.meshes[this.count++] = object as Mesh
    }
    const { children } = object
    for (let i = 0; i < children.length; i++) this.gather(children[i], layers)
  }
}
