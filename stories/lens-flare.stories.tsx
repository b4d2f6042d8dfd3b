import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Game, LensFlare, Light, Skybox, useTick, type ActorObject, type LensFlareProps } from 'footlight'
import { useRef, type ReactElement } from 'react'
import { slider } from './set/controls.js'
import { MEGALITH, StandingStones } from './set/standing-stones.js'

const CAMERA = { position: [0, 1.6, 5], rotation: [0.14, 0, 0], fov: 55 } as const
const IRON = { color: '#30343a', roughness: 0.6 }
const LAMPS = [
  { position: [2.4, 3, -0.5], color: '#ffb060' },
  { position: [-4.5, 3, -6], color: '#70b8ff' },
] as const

/** A slab that drifts to and fro across the source. */
function Slab({ x }: { x: number }): ReactElement {
  const slab = useRef<ActorObject>(null)
  const angle = useRef(0)
  useTick((step) => {
    angle.current += 0.5 * step
    slab.current?.position.setX(x + 1.5 * Math.cos(angle.current))
  })
  return <Actor ref={slab} {...MEGALITH} scale={[0.5, 3.4, 0.3]} position={[x + 1.5, 1.7, 0.5]} />
}

/** Glare, a streak and ghosts, which fade as the slab hides the source. */
const meta = {
  title: 'Components/LensFlare',
  component: LensFlare,
  args: { intensity: 1, size: 1, glare: 1, streak: 1, ghosts: 1, color: '#ffffff', suspended: false },
  argTypes: {
    intensity: slider(0, 3, 0.05),
    size: slider(0, 3, 0.05),
    glare: slider(0, 3, 0.05),
    streak: slider(0, 3, 0.05),
    ghosts: slider(0, 3, 0.05),
  },
} satisfies Meta<typeof LensFlare>

export default meta

/** On its own it belongs to the sun. */
export const OnTheSun: StoryObj<typeof meta> = {
  render: (args: LensFlareProps) => (
    <Game seed={1} camera={CAMERA}>
      <Skybox hour={16.7} clouds={0.2} fog={150} />
      <LensFlare {...args} />
      <StandingStones />
      <Slab x={2.4} />
    </Game>
  ),
}

/** Inside a `<Light>` it takes that light's place, colour and flicker. */
export const OnLights: StoryObj<typeof meta> = {
  render: (args: LensFlareProps) => (
    <Game seed={1} camera={CAMERA}>
      <Skybox hour={0} fog={150} sun={0.3} />
      {LAMPS.map(({ position, color }) => (
        <Light key={color} position={position} color={color} intensity={60} range={14}>
          <LensFlare {...args} />
          <Actor shape="cylinder" size={[0.08, 2.8, 0.08]} position={[0, -1.6, 0]} material={IRON} />
          <mesh>
            <sphereGeometry args={[0.13]} />
            <meshBasicMaterial color={color} toneMapped={false} />
          </mesh>
        </Light>
      ))}
      <StandingStones />
      <Slab x={2} />
    </Game>
  ),
}
