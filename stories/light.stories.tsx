import { OrbitControls } from '@react-three/drei'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Game, Light, useEngine, useTick, type LightProps } from 'footlight'
import { useRef, type ReactElement, type ReactNode } from 'react'
import { Color, type Object3D } from 'three'
import { STONE as SET } from './set/backdrop.js'
import { REPEAT } from './set/stone.js'

const STONE = { color: '#b9b2a8', roughness: 0.4 }
const FLOOR = { ...SET.floor, tiling: 80 / REPEAT }
const PILLAR = { ...SET.wall, tiling: 0.5 }
const KEYS = 'Drag to orbit'

const ring = (count: number, radius: number): [number, number][] =>
  Array.from({ length: count }, (_, i) => {
    const turn = ((i + 0.5) / count) * Math.PI * 2
    return [Math.sin(turn) * radius, Math.cos(turn) * radius]
  })

function Court({ children }: { children: ReactNode }): ReactElement {
  return (
    <Game camera={{ position: [0, 5, 9.5], fov: 45 }}>
      <color attach="background" args={['#0b0d14']} />
      <fog attach="fog" args={['#0b0d14', 12, 24]} />
      <Light type="ambient" color="#8fa3d8" intensity={1.1} />
      <Actor static shape="plane" size={[80, 1, 80]} material={FLOOR} />
      <Actor static shape="cylinder" size={[2.6, 0.3, 2.6]} position={[0, 0.15, 0]} material={SET.dressed} />
      <Actor static shape="sphere" size={[1.4, 1.4, 1.4]} position={[0, 1, 0]} material={STONE} />
      {ring(6, 4.5).map(([x, z]) => (
        <Actor key={`${x} ${z}`} static shape="cylinder" size={[0.6, 2, 0.6]} position={[x, 1, z]} material={PILLAR} />
      ))}
      {children}
      <OrbitControls target={[0, 0.3, 0]} maxPolarAngle={1.5} />
    </Game>
  )
}

function Bulb({ color }: Pick<LightProps, 'color'>): ReactElement {
  return (
    <mesh>
      <sphereGeometry args={[0.09, 12, 8]} />
      <meshBasicMaterial color={color} toneMapped={false} />
    </mesh>
  )
}

const slider = (max: number, step: number): object => ({ control: { type: 'range', min: 0, max, step } })

const meta = {
  title: 'Components/Light',
  component: Light,
  parameters: { footlight: { keys: KEYS } },
  argTypes: {
    type: { control: 'inline-radio', options: ['omni', 'spot', 'sun', 'ambient'] },
    color: { control: 'color', type: 'string' },
    intensity: slider(150, 0.5),
    range: slider(20, 0.5),
    decay: slider(3, 0.1),
    angle: slider(1.57, 0.01),
    penumbra: slider(1, 0.05),
    flicker: { control: 'boolean' },
  },
  render: (args) => (
    <Court>
      <Light {...args}>{args.type !== 'sun' && args.type !== 'ambient' && <Bulb color={args.color} />}</Light>
    </Court>
  ),
} satisfies Meta<typeof Light>

export default meta
type Story = StoryObj<typeof meta>

/** Shines all round, out to its `range`. */
export const Omni: Story = {
  args: { type: 'omni', position: [1.8, 2, 1.5], color: '#ffb066', intensity: 20, range: 9, decay: 2, flicker: false },
}

/** Shines in a cone towards its `target`. */
export const Spot: Story = {
  args: {
    type: 'spot',
    position: [-2.5, 3.6, 1.5],
    target: [0, 0.5, 0],
    color: '#bfe6ff',
    intensity: 70,
    range: 14,
    angle: 0.5,
    penumbra: 0.4,
  },
}

/** Parallel rays, from its `position` towards its `target`. */
export const Sun: Story = {
  args: { type: 'sun', position: [6, 4, 3], target: [0, 0, 0], color: '#ffd9a8', intensity: 2.5 },
}

/** Each flame wavers in its own way, and stops when the game is paused. */
export const Flicker: Story = {
  args: { color: '#ff8a3c', intensity: 12, range: 7, flicker: { amount: 0.4, speed: 1 } },
  argTypes: { flicker: { control: 'object' } },
  render: (args) => (
    <Court>
      {ring(6, 4.5).map(([x, z]) => (
        <Light key={`${x} ${z}`} {...args} position={[x, 2.3, z]}>
          <Bulb color="#ffd08a" />
        </Light>
      ))}
    </Court>
  ),
}

/** Sunflower seeds are this far apart in angle, which spreads any number evenly over a disc. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5))

function Swarm({ count }: { count: number }): ReactElement {
  const engine = useEngine()
  const lights = useRef<(Object3D | null)[]>([])
  const place = (i: number): [number, number, number] => {
    const radius = 0.85 * Math.sqrt(i + 4)
    const turn = i * GOLDEN_ANGLE + engine.time / radius
    return [Math.sin(turn) * radius, 0.45, Math.cos(turn) * radius]
  }
  useTick(() => lights.current.forEach((light, i) => light?.position.set(...place(i))))
  return (
    <>
      {Array.from({ length: count }, (_, i) => (
        <Light
          key={i}
          ref={(light) => void (lights.current[i] = light)}
          position={place(i)}
          color={new Color().setHSL(Math.sqrt(i) / 24, 0.9, 0.55)}
          intensity={2}
          range={1.4}
        />
      ))}
    </>
  )
}

/** Every one of them moves. Changing `count` compiles nothing. */
export const Thousands: StoryObj<{ count: number }> = {
  args: { count: 1024 },
  argTypes: { count: slider(4096, 64) },
  parameters: { controls: { include: ['count'] } },
  render: ({ count }) => (
    <Game camera={{ position: [0, 19, 30], fov: 45 }}>
      <color attach="background" args={['#05060a']} />
      <fog attach="fog" args={['#05060a', 40, 90]} />
      <Light type="ambient" color="#8fa3d8" intensity={0.9} />
      <Actor static shape="plane" size={[200, 1, 200]} material={STONE} />
      {[...ring(8, 7), ...ring(16, 15), ...ring(24, 23)].map(([x, z]) => (
        <Actor key={`${x} ${z}`} static shape="box" size={[0.9, 2.4, 0.9]} position={[x, 1.2, z]} material={STONE} />
      ))}
      <Swarm count={count} />
      <OrbitControls target={[0, 0, 4]} maxPolarAngle={1.5} />
    </Game>
  ),
}
