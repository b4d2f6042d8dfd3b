import type { IUniform, Material } from 'three'
import type { Engine } from '../kernel/engine.js'
import { Shaders, type ShaderExtension } from '../render/shaders.js'
import { isLit, SPLICE } from './light-glsl.js'

/**
 * GLSL that changes the light arriving at a pixel. `perLight` may change `directLight.color`, and reads the light's
 * record with `flTexel( flLight, n )`. All but `declarations` see three's variables, such as `geometryPosition`.
 */
export interface LightFilter extends Partial<Record<keyof typeof SPLICE, string>>, Pick<ShaderExtension, 'beforeDraw'> {
  readonly key: string
  readonly uniforms: Record<string, IUniform>
  /** Narrows it to some of the lit materials. */
  applies?(material: Material): boolean
}

/**
 * Adds a filter to every lit material, for the rest of the game. That compiles them again, once: a game pays nothing per
 * pixel for what it never uses, and nothing more for turning it on and off.
 */
export function addLightFilter(engine: Engine, filter: LightFilter): void {
  engine.system(Shaders).extend({
    key: filter.key,
    applies: (material) => isLit(material) && (filter.applies?.(material) ?? true),
    beforeDraw: filter.beforeDraw,
    compile(shader) {
      for (const place of Object.keys(SPLICE) as (keyof typeof SPLICE)[]) {
        const glsl = filter[place]
        if (glsl) shader.fragmentShader = shader.fragmentShader.replace(SPLICE[place], (mark) => `${glsl}\n${mark}`)
      }
      Object.assign(shader.uniforms, filter.uniforms)
    },
  })
}
