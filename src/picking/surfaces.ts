import type { BufferGeometry } from 'three'
import type { Engine } from '../kernel/engine.js'
import { Library } from '../render/library.js'
import { Surface } from './surface.js'

/** The surface of each geometry that a ray has come near, for as long as the geometry lives. */
export class Surfaces {
  private readonly all = new WeakMap<BufferGeometry, Surface>()
  /** Those with a tree. The rest hold next to nothing, and are left to the collector. */
  private readonly watched = new Set<BufferGeometry>()

  constructor(private readonly engine: Engine) {
    engine.system(Library).returned.add((geometry) => this.free(geometry))
  }

  /** Null for a geometry with no triangles. */
  of(geometry: BufferGeometry): Surface | null {
    let surface = this.all.get(geometry)
    if (!surface) this.all.set(geometry, (surface = new Surface(geometry, this.engine.heaps.open('picking'))))
    return surface.refresh() ? surface : null
  }

  /** Call it when a geometry's surface is about to build its tree. */
  watch(geometry: BufferGeometry): void {
    this.watched.add(geometry)
    geometry.addEventListener('dispose', this.disposed)
  }

  dispose(): void {
    for (const geometry of this.watched) this.free(geometry)
  }

  private readonly disposed = ({ target }: { target: BufferGeometry }): void => this.free(target)

  private free(geometry: BufferGeometry): void {
    this.all.get(geometry)?.free()
    this.all.delete(geometry)
    this.watched.delete(geometry)
    geometry.removeEventListener('dispose', this.disposed)
  }
}
