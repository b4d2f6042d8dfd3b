import { Vector3 } from 'three'
import type { Engine } from '../kernel/engine.js'
import { Budget } from './budget.js'
import { Clusters } from './clusters.js'
import { widenDfgTable } from './dfg-table.js'
import type { LightUniforms } from './light-uniforms.js'
import type { Source } from './source.js'

const eye = new Vector3()
const forward = new Vector3()

/** Chooses which lights each pixel tries. A few lights that reach everywhere leave no choice, so it is fetched when needed. */
export class LightSorter {
  readonly budget: Budget
  readonly clusters = new Clusters()

  constructor(private readonly engine: Engine) {
    this.budget = new Budget(engine)
  }

  /** Builds the cells again only if the lights are `others` than last time, or one has changed its reach. */
  sort(lights: readonly Source[], others: boolean, gpu: LightUniforms): void {
    const { clusters } = this
    const { matrixWorld } = this.engine.camera
    eye.setFromMatrixPosition(matrixWorld)
    const { elements } = matrixWorld
    forward.set(elements[8], elements[9], elements[10]).normalize().negate()
    // A camera that has gone to NaN must not take the grids with it.
    if (!Number.isFinite(eye.dot(forward))) forward.copy(eye.setScalar(0))
    // A scene that needs sorting is one whose pixels are dear.
    if (clusters.version === 0) widenDfgTable(gpu.uniforms.dfgLUT, this.engine)
    const stale = others || clusters.version === 0
    if (stale) clusters.build(lights, eye, forward)
    if (stale || clusters.update(lights, eye, forward)) this.upload(gpu)
  }

  private upload({ uniforms, worldToCells }: LightUniforms): void {
    const { lists, fine, coarse } = this.clusters
    uniforms.flLists.upload(lists.words)
    uniforms.flFine.value.copy(fine.counts)
    uniforms.flCoarse.value.set(coarse.counts.x, coarse.counts.y, coarse.counts.z, fine.size / coarse.size)
    const scale = 1 / fine.size
    const { x, y, z } = fine.corner
    worldToCells.makeScale(scale, scale, scale).setPosition(-x * scale, -y * scale, -z * scale)
  }
}
