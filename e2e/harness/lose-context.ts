import type { PageGame } from '../../entries/playwright.js'

/** Loses the WebGL context, runs some ticks without it, and restores it. */
export function loseContext(game: PageGame, ticks: number): Promise<void> {
  return game.evaluate(async (engine, count) => {
    const canvas = engine.renderer!.domElement
    const next = (type: string) => new Promise((done) => canvas.addEventListener(type, () => setTimeout(done)))
    const extension = engine.renderer!.getContext().getExtension('WEBGL_lose_context')!
    extension.loseContext()
    await next('webglcontextlost')
    engine.step(count)
    extension.restoreContext()
    await next('webglcontextrestored')
  }, ticks)
}
