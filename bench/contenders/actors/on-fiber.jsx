import { mountCanvas } from '../mount-canvas.jsx'
import { AMBIENT, animate, cameraFor, createBoxes, SUN } from './scene.js'

/** Runs the scene on bare react-three-fiber. `draw` gets the boxes, each with its element's props. */
export async function onFiber(count, host, draw) {
  const movers = []
  const boxes = createBoxes(count).map(({ kind, moving, position }, key) => ({
    key,
    kind,
    props: { position, ref: moving ? (object) => void (movers[key / 10] = object) : undefined },
  }))
  const canvas = await mountCanvas(
    host,
    <>
      <ambientLight intensity={AMBIENT} />
      <directionalLight {...SUN} />
      {draw(boxes)}
    </>,
    { camera: cameraFor(count) },
  )
  return {
    ...canvas,
    frame(index) {
      for (let n = 0; n < movers.length; n++) animate(movers[n], n, index)
      canvas.frame(index)
    },
  }
}
