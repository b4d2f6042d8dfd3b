import { Canvas } from '@react-three/fiber'
import { createRoot } from 'react-dom/client'

createRoot(document.body).render(
  <Canvas>
    <pointLight position={[2, 3, 4]} intensity={40} />
    <mesh>
      <boxGeometry />
      <meshStandardMaterial />
    </mesh>
  </Canvas>,
)
