import { Emitter } from 'footlight'
import { Color } from 'three'
import { mountGame } from '../mount-game.jsx'
import { CAMERA, COLOR, GRAVITY, LIFE, OPACITY, SIZE, SPEED, SPREAD } from './scene.js'

export default async function setUp({ count }, host) {
  const color = new Color(...COLOR).convertSRGBToLinear()
  const game = await mountGame(
    host,
    <Emitter
      prewarm
      rate={count / LIFE}
      life={LIFE}
      speed={SPEED}
      spread={SPREAD}
      gravity={GRAVITY}
      size={SIZE}
      color={color}
      opacity={OPACITY}
      softness={0}
    />,
    { camera: CAMERA },
  )
  game.engine.camera.rotation.set(0, 0, 0)
  return game
}
