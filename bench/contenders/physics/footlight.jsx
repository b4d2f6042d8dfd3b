import { Actor, Actors, Light } from 'footlight'
import { Physics } from 'footlight/physics'
import { mountGame } from '../mount-game.jsx'
import { AMBIENT, CAMERA, COLORS, createBoxes, FLOOR, SUN } from './scene.js'

export default async function setUp(params, host) {
  const boxes = createBoxes(params)
  const draw = (kind, own) => {
    const props = { shape: 'box', material: { color: COLORS[kind], roughness: 1 }, ...own }
    if (params.copies) return <Actors {...props} transforms={boxes[kind]} />
    return boxes[kind].map((position, i) => <Actor key={i} {...props} position={position} />)
  }
  const game = await mountGame(
    host,
    <Physics>
      <Light type="ambient" intensity={AMBIENT} />
      <Light type="sun" {...SUN} />
      <Actor static shape="box" body="box" {...FLOOR} material={{ color: COLORS.floor, roughness: 1 }} />
      {draw('fixed', { static: true, body: 'box' })}
      {draw('dynamic', { body: { canSleep: false } })}
    </Physics>,
    { camera: CAMERA },
  )
  // Frames fall between ticks, as in play, so that interpolation is paid for.
  game.engine.advance((params.settle + 0.5) / 60, { draw: false })
  return { ...game, frame: () => game.engine.advance(1 / 60) }
}
