import { Actor, Light } from 'footlight'
import { Color, MeshStandardMaterial } from 'three'
import { mountGame } from '../mount-game.jsx'
import { ALBEDO, AMBIENT, CAMERA, createLights, FLOOR, PILLAR, pillars, placeAt, ROUGHNESS } from './scene.js'

export default async function setUp(params, host) {
  const material = new MeshStandardMaterial({ color: new Color(ALBEDO, ALBEDO, ALBEDO), roughness: ROUGHNESS })
  const lights = createLights(params)
  const nodes = []
  const { target, ...camera } = CAMERA
  const game = await mountGame(
    host,
    <>
      <Actor static shape="plane" size={[FLOOR, 1, FLOOR]} material={material} />
      {pillars.map((position, i) => (
        <Actor key={i} static shape="box" size={PILLAR} position={position} material={material} />
      ))}
      <Light type="ambient" intensity={AMBIENT} />
      {lights.map(({ color, intensity, range }, i) => (
        <Light key={i} ref={(node) => void (nodes[i] = node)} color={color} intensity={intensity} range={range} />
      ))}
    </>,
    { camera },
  )
  game.engine.camera.lookAt(...target)

  return {
    ...game,
    frame(index) {
      for (let i = 0; i < lights.length; i++) nodes[i].position.copy(placeAt(lights[i], index))
      game.frame()
    },
  }
}
