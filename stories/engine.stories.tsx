import { OrbitControls } from '@react-three/drei'
import { Canvas } from '@react-three/fiber'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { Engine } from 'footlight'
import { Backdrop } from './set/backdrop.js'
import { slider } from './set/controls.js'
import { Orrery } from './set/orrery.js'

const meta = {
  title: 'Components/Engine',
  component: Engine,
  parameters: { footlight: { keys: 'Drag to orbit · Scroll to zoom' } },
  argTypes: { timeScale: slider(0, 4, 0.05) },
} satisfies Meta<typeof Engine>

export default meta

/** The engine inside a Canvas of your own. The ring is a plain mesh, and drei's controls go on working while it is paused. */
export const InACanvas: StoryObj<typeof meta> = {
  name: 'In a Canvas',
  args: { paused: false, timeScale: 1 },
  render: (args) => (
    <Canvas camera={{ position: [3.5, 4, 6], fov: 40 }}>
      <OrbitControls target={[0, 0.5, 0]} maxPolarAngle={1.5} />
      <mesh position-y={0.05} rotation-x={Math.PI / 2}>
        <torusGeometry args={[2.6, 0.06, 6, 64]} />
        <meshStandardMaterial color="#d9a850" metalness={0.6} roughness={0.35} />
      </mesh>
      <Engine {...args}>
        <Backdrop wall={false} />
        <Orrery />
      </Engine>
    </Canvas>
  ),
}
