import { OrbitControls } from '@react-three/drei'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Game, Light, useEngine, useTick, type ActorObject, type LightProps } from 'footlight'
import { useRef, type ReactElement, type ReactNode } from 'react'
import { stainedGlass } from './dungeon/heraldry.js'
import { STONE } from './set/backdrop.js'
import { slider } from './set/controls.js'
import { REPEAT } from './set/stone.js'
import { crateSide } from './set/wood.js'

const NIGHT = '#0c1220'
const FLOOR = { ...STONE.floor, tiling: 80 / REPEAT }
const PILLAR = { ...STONE.wall, tiling: 0.5 }
const WOOD = crateSide(1)
const GLASS = stainedGlass(1)

function Henge({
  sky = NIGHT,
  ambient = 0.5,
  children,
}: {
  sky?: string
  ambient?: number
  children: ReactNode
}): ReactElement {
  return (
    <Game camera={{ position: [0, 6.5, 9.5], fov: 45 }}>
      <color attach="background" args={[sky]} />
      <fog attach="fog" args={[sky, 14, 32]} />
      <Light type="ambient" color="#8fa3d8" intensity={ambient} />
      <Actor static shape="plane" size={[80, 1, 80]} material={FLOOR} />
      {Array.from({ length: 9 }, (_, i) => (
        <group key={i} rotation={[0, ((i + 0.5) * Math.PI * 2) / 9, 0]}>
          <Actor static shape="box" size={[0.7, 2, 0.5]} position={[0, 1, 3.4]} material={PILLAR} />
          <Actor static shape="box" size={[1, 0.2, 0.8]} position={[0, 2.1, 3.4]} material={STONE.dressed} />
        </group>
      ))}
      <Actor static shape="box" size={0.8} position={[-1.4, 0.4, 1]} rotation={[0, 0.5, 0]} material={WOOD} />
      {children}
      <OrbitControls target={[0, 0.3, 0]} maxPolarAngle={1.5} />
    </Game>
  )
}

function Circling({ children }: { children: ReactNode }): ReactElement {
  const engine = useEngine()
  const arm = useRef<ActorObject>(null)
  useTick(() => arm.current?.rotation.set(0, engine.time * 0.6, 0))
  return <Actor ref={arm}>{children}</Actor>
}

function Lamp(props: LightProps): ReactElement {
  return (
    <Light {...props}>
      <mesh>
        <sphereGeometry args={[0.09, 12, 8]} />
        <meshBasicMaterial color={props.color} toneMapped={false} />
      </mesh>
    </Light>
  )
}

/** `shadow` gives a light a place in one shared atlas, which is drawn again only where something has changed. */
const meta = {
  title: 'Components/Light shadows',
  parameters: { footlight: { keys: 'Drag to orbit' } },
  args: { shadow: true },
  argTypes: {
    shadow: { control: 'boolean' },
    color: { control: 'color' },
    intensity: slider(0, 300, 1),
    angle: slider(0.05, 1.2, 0.01),
    penumbra: slider(0, 1, 0.05),
  },
} satisfies Meta<LightProps>

export default meta
type Story = StoryObj<LightProps>

/** Six faces, of which only those that see a change are drawn again. */
export const Omni: Story = {
  args: { color: '#ffb870', intensity: 45 },
  render: (args) => (
    <Henge>
      <Circling>
        <Lamp position={[0.7, 1.5, 0]} range={16} decay={1.4} {...args} />
      </Circling>
    </Henge>
  ),
}

/** Forty lights with shadows, and one texture between them. */
export const Forty: Story = {
  args: { intensity: 3 },
  render: (args) => (
    <Henge ambient={0.25}>
      {Array.from({ length: 40 }, (_, i) => {
        const [radius, turn] = [1.3 * Math.sqrt(i + 0.5), i * 2.4]
        const [x, z] = [Math.sin(turn) * radius, Math.cos(turn) * radius]
        return (
          <group key={i} position={[x, 0, z]} rotation={[0, turn, 0]}>
            <Lamp position={[0, 0.75, 0]} range={2.6} color={`hsl(${i * 47}, 85%, 66%)`} {...args} />
            <Actor static shape="box" size={[0.25, 0.45, 0.25]} position={[0.45, 0.225, 0]} material={STONE.dressed} />
          </group>
        )
      })}
    </Henge>
  ),
}

/** The sun's shadow follows the camera, out to the light's `range`. */
export const Sun: Story = {
  args: { color: '#ffe2b8', intensity: 6 },
  render: (args) => (
    <Henge sky="#9db4d6" ambient={1.6}>
      <Light type="sun" position={[-6, 5, 3]} range={30} {...args} />
    </Henge>
  ),
}

/** A projector throws its `map` like a slide. */
export const Projector: Story = {
  args: { intensity: 260, angle: 0.36, penumbra: 0.1 },
  render: (args) => (
    <Henge ambient={0.9}>
      <Light type="projector" map={GLASS} position={[3, 8, 7]} decay={1.3} {...args} />
    </Henge>
  ),
}
