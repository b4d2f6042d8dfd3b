import { Instance, Instances } from '@react-three/drei'
import { onFiber } from './on-fiber.jsx'
import { COLORS } from './scene.js'

export default ({ count }, host) =>
  onFiber(count, host, (boxes) =>
    COLORS.map((color, kind) => {
      const own = boxes.filter((box) => box.kind === kind)
      return (
        <Instances key={color} limit={own.length} frustumCulled={false}>
          <boxGeometry />
          <meshStandardMaterial color={color} />
          {own.map(({ key, props }) => (
            <Instance key={key} {...props} />
          ))}
        </Instances>
      )
    }),
  )
