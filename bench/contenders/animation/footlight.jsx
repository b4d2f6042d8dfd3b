import { Actor, Light } from 'footlight'
import { mountGame } from '../mount-game.jsx'
import { AMBIENT, CAMERA, createGuards, MODEL, SUN } from './scene.js'

export default async function setUp({ count, seen }, host) {
  const game = await mountGame(
    host,
    <>
      <Light type="ambient" intensity={AMBIENT} />
      <Light type="sun" {...SUN} />
      {createGuards(count, seen).map(({ clip, time, position }, i) => (
        <Actor key={i} model={MODEL} position={position} animation={{ clip, time }} />
      ))}
    </>,
    { camera: CAMERA },
  )
  const { engine } = game
  // Frames fall between ticks, as in play, so that interpolation is paid for.
  engine.advance(0.99 / 60, { draw: false })
  return { ...game, frame: () => engine.advance(1 / 60) }
}
