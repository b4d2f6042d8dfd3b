import { Actors, Light } from 'footlight'
import { Object3D } from 'three'
import { mountGame } from '../mount-game.jsx'
import { AMBIENT, animate, cameraFor, COLORS, createBoxes, SUN } from './scene.js'

export default async function setUp({ count }, host) {
  const boxes = createBoxes(count)
  const kinds = COLORS.map((_, kind) => boxes.filter((box) => box.kind === kind))
  const groups = []
  const game = await mountGame(
    host,
    <>
      <Light type="ambient" intensity={AMBIENT} />
      <Light type="sun" {...SUN} />
      {kinds.map((transforms, kind) => (
        <Actors
          key={kind}
          ref={(group) => void (groups[kind] = group)}
          shape="box"
          transforms={transforms}
          material={{ color: COLORS[kind], roughness: 1 }}
        />
      ))}
    </>,
    { camera: cameraFor(count) },
  )
  const movers = kinds.flatMap((list, kind) =>
    list.flatMap((box, index) => (box.moving ? { ...box, kind, index } : [])),
  )
  const pose = new Object3D()
  game.engine.tasks.add({
    tick() {
      for (let n = 0; n < movers.length; n++) {
        pose.position.fromArray(movers[n].position)
        animate(pose, n, game.engine.tick)
        groups[movers[n].kind].set(movers[n].index, pose)
      }
    },
  })
  return game
}
