import { Actor, Light } from 'footlight'
import { mountGame } from '../mount-game.jsx'
import { AMBIENT, animate, cameraFor, COLORS, createBoxes, SUN } from './scene.js'

export default async function setUp({ count }, host) {
  const movers = []
  const keep = (actor) => void movers.push(actor)
  const game = await mountGame(
    host,
    <>
      <Light type="ambient" intensity={AMBIENT} />
      <Light type="sun" {...SUN} />
      {createBoxes(count).map(({ kind, moving, position }, i) => (
        <Actor
          key={i}
          ref={moving ? keep : undefined}
          static={!moving}
          shape="box"
          position={position}
          material={{ color: COLORS[kind], roughness: 1 }}
        />
      ))}
    </>,
    { camera: cameraFor(count) },
  )
  const { engine } = game
  engine.tasks.add({
    tick() {
      for (let n = 0; n < movers.length; n++) animate(movers[n], n, engine.tick)
    },
  })
  // Frames fall between ticks, as in play, so that interpolation is paid for.
  engine.advance(0.99 / 60, { draw: false })
  return { ...game, frame: () => engine.advance(1 / 60) }
}
