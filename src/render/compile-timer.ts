import type { Material, Object3D, WebGLProgram as Program, WebGLRenderer } from 'three'
import type { Engine } from '../kernel/engine.js'
import type { CompileTiming } from '../kernel/timings.js'
import { Shaders } from './shaders.js'

/** What three's programs have, and its types leave out. */
type Linked = Program & { type: string; isReady(): boolean }

function nameOf(object: Object3D | null | undefined): string {
  return object ? object.name || nameOf(object.parent) : ''
}

/* oxlint-disable typescript/unbound-method -- methods are taken to be wrapped, and are called on their owners */

/**
 * Times each program. three gives no word before it compiles, and reading the clock before every draw call would cost
 * every frame, so the start is taken from `createProgram`.
 */
export class CompileTimer {
  readonly unhook: () => void
  private readonly begun: { handle: unknown; start: number }[] = []

  constructor(
    private readonly engine: Engine,
    private readonly renderer: WebGLRenderer,
  ) {
    const gl = renderer.getContext()
    const { createProgram } = gl
    gl.createProgram = () => {
      const handle = createProgram.call(gl)
      this.begun.push({ handle, start: performance.now() })
      return handle
    }
    this.unhook = () => void (gl.createProgram = createProgram)
  }

  /** Forgets programs that were made behind the renderer's back. */
  before(): void {
    if (this.begun.length > 0) this.begun.length = 0
  }

  afterDraw(object: Object3D): void {
    if (this.begun.length > 0) this.recordDraw(object)
  }

  afterCompile(root: Object3D): void {
    if (this.begun.length === 0) return
    const users = new Map<Program, Object3D>()
    root.traverse((object) => {
      for (const material of [(object as { material?: Material | Material[] }).material ?? []].flat()) {
        const { programs } = this.renderer.properties.get(material) as { programs?: Map<string, Program> }
        for (const program of programs?.values() ?? []) if (!users.has(program)) users.set(program, object)
      }
    })
    this.record((program) => users.get(program), false)
  }

  /** Apart from `afterDraw`, where what the closure captures would be allocated in every draw call. */
  private recordDraw(object: Object3D): void {
    this.record(() => object, true)
  }

  private record(userOf: (program: Program) => Object3D | undefined, inDraw: boolean): void {
    const { timings, tick } = this.engine
    const now = performance.now()
    this.begun.splice(0).forEach(({ handle, start }, index, all) => {
      const program = this.renderer.info.programs?.find((each) => each.program === handle) as Linked | undefined
      if (!program) return
      const ms = (all.at(index + 1)?.start ?? now) - start
      const names = { material: program.name || program.type, object: nameOf(userOf(program)) }
      const timing = { ...names, ms, backgroundMs: 0, inDraw, tick }
      timings.addCompile(timing)
      if (!inDraw) this.awaitLink(program, timing, now)
    })
  }

  /** The driver links in the background, and the first use waits for whatever is left of that. */
  private awaitLink(program: Linked, timing: CompileTiming, issued: number): void {
    const { timings } = this.engine
    const { isReady, getUniforms } = program
    program.isReady = () => {
      if (!isReady.call(program)) return false
      program.isReady = isReady
      timing.backgroundMs = performance.now() - issued
      return true
    }
    program.getUniforms = () => {
      Object.assign(program, { isReady, getUniforms })
      const start = performance.now()
      const uniforms = program.getUniforms()
      const ms = performance.now() - start
      timing.ms += ms
      timings.compileMs += ms
      return uniforms
    }
  }
}

/** Lists each compile from now on in `engine.timings`. */
export function timeCompiles(engine: Engine): void {
  if (engine.renderer) engine.system(Shaders).timer ??= new CompileTimer(engine, engine.renderer)
}
