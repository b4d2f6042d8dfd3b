import type { Material, WebGLRenderer } from 'three'
import type { Log } from '../../kernel/log.js'

/** A material that has something else to draw when its GLSL does not compile. */
export interface Fallible {
  /** The material brings it, so that a game without one does not download it. */
  readonly guardDraws: typeof guardDraws
  /** Turns to the fallback, and returns what to tell the user about this log of the compiler's. */
  fallBack(log: string): string
}

class CompileError extends Error {}

/** Throwing stops three before it uses the dead program, which the browser would complain of. */
function abort(gl: WebGLRenderingContext, program: unknown, vertex: WebGLShader, fragment: WebGLShader): never {
  const logs = [
    gl.getShaderInfoLog(vertex),
    gl.getShaderInfoLog(fragment),
    gl.getProgramInfoLog(program as WebGLProgram),
  ]
  throw new CompileError(logs.join('\n'))
}

/** Wraps a renderer's draw call for fallible materials: an error goes to the log, and the fallback is drawn at once. */
export function guardDraws(renderer: WebGLRenderer, draw: WebGLRenderer['renderBufferDirect'], log: Log): typeof draw {
  return (camera, scene, geometry, material, object, group) => {
    const { debug } = renderer
    const { onShaderError, checkShaderErrors } = debug
    debug.onShaderError = abort
    debug.checkShaderErrors = true
    try {
      return draw.call(renderer, camera, scene, geometry, material, object, group)
    } catch (error) {
      if (!(error instanceof CompileError)) throw error
      log.once('error', (material as Material & Fallible).fallBack(error.message))
    } finally {
      debug.onShaderError = onShaderError
      debug.checkShaderErrors = checkShaderErrors
    }
    draw.call(renderer, camera, scene, geometry, material, object, group)
  }
}
