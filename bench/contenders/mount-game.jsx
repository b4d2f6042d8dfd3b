import { Game } from 'footlight'
import { createRoot } from 'react-dom/client'

/** Mounts a scene in a `<Game>` that runs one tick and one draw per frame. `props` go to the `<Game>`. */
export async function mountGame(host, scene, props) {
  const engine = await new Promise((resolve, reject) => {
    createRoot(host).render(
      <Game manual flat dpr={1} gl={{ antialias: false, alpha: false }} onReady={resolve} onError={reject} {...props}>
        {scene}
      </Game>,
    )
  })
  return {
    engine,
    gl: engine.renderer.getContext(),
    drawCalls: () => engine.stats.drawCalls,
    frame: () => engine.step(1),
  }
}
