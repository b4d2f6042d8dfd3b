import { Vector3, type Color } from 'three'
import type { Engine } from '../kernel/engine.js'
import { textureBytes } from '../memory/sizes.js'
import { Shaders } from '../render/shaders.js'
import { Clusters } from './clusters.js'
import { addClusteredLights, isLit } from './light-glsl.js'
import { LightUniforms } from './light-uniforms.js'
import type { Source } from './source.js'

const eye = new Vector3()
const forward = new Vector3()

/** Puts the lights on the GPU, and the code that reads them into every lit material. */
export class LightRenderer {
  readonly clusters = new Clusters()
  /** The sum of the ambient lights. */
  readonly ambient: Color

  readonly gpu: LightUniforms
  /** The lights in the order of their records, which is how the cells number them. */
  private readonly drawn: Source[] = []

  constructor(private readonly engine: Engine) {
    const gpu = new LightUniforms((texture) => {
      const heap = engine.heaps.open('engine')
      const allocation = heap.allocate('texture', texture.name, textureBytes(texture), () => texture.dispose())
      return () => allocation.free()
    })
    this.gpu = gpu
    this.ambient = gpu.ambient
    // A portal may draw a lit material before the scene has been drawn, and its samplers need textures even then.
    this.update([])

    engine.system(Shaders).extend({
      key: 'lights',
      applies: isLit,
      compile(shader, material) {
        addClusteredLights(shader)
        // A ShaderMaterial's uniforms are its own, and another game may be drawing it too.
        if ('isShaderMaterial' in material) shader.uniforms = Object.create(shader.uniforms)
        Object.assign(shader.uniforms, gpu.uniforms)
      },
      beforeDraw: (scene, camera) => (scene === engine.scene ? gpu.showTo(camera) : gpu.hide()),
    })
  }

  /** Builds the cells again only if a light has come, gone or changed its reach. Colours need no more than a record. */
  update(sources: readonly Source[]): void {
    const { drawn, clusters, gpu } = this
    let stale = clusters.version === 0
    let count = 0
    for (let i = 0; i < sources.length; i++) {
      const source = sources[i]
      if (source.fade === 0) continue
      if (count === drawn.length || drawn[count] !== source) stale = true
      drawn[count++] = source
    }
    if (count < drawn.length) stale = true
    drawn.length = count

    const { matrixWorld } = this.engine.camera
    eye.setFromMatrixPosition(matrixWorld)
    forward.setFromMatrixColumn(matrixWorld, 2).normalize().negate()
    // A camera that has gone to NaN must not take the grids with it.
    if (!Number.isFinite(eye.dot(forward))) forward.copy(eye.setScalar(0))
    if (stale) clusters.build(drawn, eye, forward)
    if (stale || clusters.update(drawn, eye, forward)) gpu.setCells(clusters)
    gpu.setLights(drawn)
  }

  dispose(): void {
    this.gpu.dispose()
  }
}
