import { BoxGeometry, MeshStandardMaterial } from 'three'
import { onFiber } from './on-fiber.jsx'
import { COLORS } from './scene.js'

export default function setUp({ count }, host) {
  const geometry = new BoxGeometry()
  const materials = COLORS.map((color) => new MeshStandardMaterial({ color }))
  return onFiber(count, host, (boxes) =>
    boxes.map(({ key, kind, props }) => <mesh key={key} geometry={geometry} material={materials[kind]} {...props} />),
  )
}
