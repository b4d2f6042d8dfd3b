import { Camera, Mesh, ShaderMaterial, type Material, type WebGLRenderer } from 'three'
import type { Engine } from '../kernel/engine.js'
import { MOST_KEPT } from './kept-programs.js'

/**
 * three finds a ShaderMaterial's program by a number that it gives the source, and forgets that number with the last material.
 * The program that was kept could then never be found, and each new sky or fire would link and keep one more.
 * This gives each source a user that never goes. `compile` is three's own.
 */
export function keepSource(engine: Engine, material: Material, compile: WebGLRenderer['compile']): void {
  const { renderer } = engine
  if (!renderer || !('isShaderMaterial' in material)) return
  const { vertexShader, fragmentShader } = material as ShaderMaterial
  // three's records last as long as its numbers do: past this engine, and until the context is lost.
  const record = renderer.properties.get(keepSource) as { sources?: Set<string> }
  const sources = (record.sources ??= new Set())
  const source = vertexShader + fragmentShader
  if (sources.has(source) || sources.size === MOST_KEPT) return
  sources.add(source)
  // Compiling in the middle of a draw would end that draw's state.
  engine.loop.defer(() => {
    if (engine.disposed) return void sources.delete(source)
    const user = new ShaderMaterial({ vertexShader, fragmentShader })
    // It seems to have its program already, so that nothing is linked for it.
    Object.assign(renderer.properties.get(user) as object, { programs: { get: () => ({}) } })
    compile.call(renderer, new Mesh(undefined, user), new Camera())
  })
}
