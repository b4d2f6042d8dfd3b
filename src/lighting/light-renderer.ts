import type { Color } from 'three'
import type { Engine } from '../kernel/engine.js'
import { textureBytes } from '../memory/sizes.js'
import { Shaders } from '../render/shaders.js'
import { addClusteredLights, isLit } from './light-glsl.js'
import type { LightSorter } from './light-sorter.js'
import { LightUniforms } from './light-uniforms.js'
import type { Source } from './source.js'

/** Puts the lights on the GPU, and the code that reads them into every lit material. */
export class LightRenderer {
  /** The sum of the ambient lights. */
  readonly ambient: Color

  readonly gpu: LightUniforms
  /** The lights in the order of their records, which is how the cells number them. */
  private readonly drawn: Source[] = []

  constructor(engine: Engine) {
    const gpu = new LightUniforms((texture) => {
      const heap = engine.heaps.open('engine')
      const allocation = heap.allocate('texture', texture.name, textureBytes(texture), () => texture.dispose())
      return () => allocation.free()
    })
    this.gpu = gpu
    this.ambient = gpu.ambient
    // A portal may draw a lit material before the scene has been drawn, and its samplers need textures even then.
    gpu.listEverywhere(0)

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

  /** Without a `sorter` there must be no more lights than one texel lists. */
  update(sources: readonly Source[], sorter: LightSorter | undefined): void {
    const { drawn, gpu } = this
    let others = false
    let count = 0
    for (let i = 0; i < sources.length; i++) {
      const source = sources[i]
      if (source.fade === 0) continue
      if (count === drawn.length || drawn[count] !== source) others = true
      drawn[count++] = source
    }
    if (count < drawn.length) others = true
    drawn.length = count

    if (sorter) sorter.sort(drawn, others, gpu)
    else if (others) gpu.listEverywhere(count)
    gpu.setLights(drawn)
  }

  dispose(): void {
    this.gpu.dispose()
  }
}
