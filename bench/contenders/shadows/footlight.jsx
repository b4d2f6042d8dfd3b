import { Actor, Light } from 'footlight'
import { Color } from 'three'
import { mountGame } from '../mount-game.jsx'
import {
  ALBEDO,
  AMBIENT,
  CAMERA,
  createLights,
  FLOOR,
  INTENSITY,
  MOVER,
  moverAt,
  PILLAR,
  pillars,
  RANGE,
  ROUGHNESS,
} from './scene.js'

export default async function setUp(params, host) {
  const material = { color: new Color(ALBEDO, ALBEDO, ALBEDO), roughness: ROUGHNESS }
  const { target, ...camera } = CAMERA
  const game = await mountGame(
    host,
    <>
      <Actor static shape="plane" size={[FLOOR, 1, FLOOR]} material={material} castShadow={false} />
      {pillars.map((position, i) => (
        <Actor key={i} static shape="box" size={PILLAR} position={position} material={material} />
      ))}
      <Actor name="mover" shape="box" size={MOVER} position={moverAt(0)} material={material} />
      <Light type="ambient" intensity={AMBIENT} />
      {createLights(params).map((light, i) => (
        <Light key={i} {...light} intensity={INTENSITY} range={RANGE} shadow={params.shadow ?? true} />
      ))}
    </>,
    { camera },
  )
  game.engine.camera.lookAt(...target)
  const mover = game.engine.actor('mover')
  return {
    ...game,
    frame(index) {
      if (params.moving) mover.position.fromArray(moverAt(index))
      game.frame()
    },
  }
}
