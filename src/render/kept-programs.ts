import type { WebGLProgram, WebGLRenderer } from 'three'

/** Past this many, programs go with their last material, so that a game that generates shaders does not pile them up. */
export const MOST_KEPT = 256

/**
 * three deletes a program with its last material, so each bullet fired after a lull would compile it again.
 * This counts as one more user of each program.
 */
export class KeptPrograms {
  private readonly kept = new Set<WebGLProgram>()
  private newest: WebGLProgram | undefined

  /** Call it after each draw call: a program that was linked for it is the last in the renderer's list. */
  keep({ info: { programs } }: WebGLRenderer): void {
    if (!programs || programs.at(-1) === this.newest) return
    this.newest = programs.at(-1)
    for (const program of programs) {
      if (this.kept.size === MOST_KEPT || this.kept.has(program)) continue
      this.kept.add(program)
      program.usedTimes++
    }
  }

  release(): void {
    for (const program of this.kept) program.usedTimes--
    this.kept.clear()
  }
}
