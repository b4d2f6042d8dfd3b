import { Light, useEngine, useTick, World } from 'footlight'
import { Physics } from 'footlight/physics'
import { mountGame } from '../mount-game.jsx'
import { AMBIENT, checkKeptUp, DPR, drawOneCopy, FAR, SUN, walk } from './scene.js'

function Walker() {
  const engine = useEngine()
  useTick(() => walk(engine.camera, engine.tick))
  return null
}

export default async function setUp(_, host) {
  const game = await mountGame(
    host,
    <Physics>
      <Light type="ambient" intensity={AMBIENT} />
      <Light type="sun" {...SUN} />
      <Walker />
      <World src="/world.xml" />
    </Physics>,
    { dpr: DPR, camera: { far: FAR } },
  )
  drawOneCopy(game.gl)
  const { engine } = game
  return {
    ...game,
    frame() {
      game.frame()
      checkKeptUp(engine.stats.actors, engine.tick)
    },
    settle: () => engine.loaded(),
  }
}
