import { OrbitControls } from '@react-three/drei'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Game, Light, useEngine, useTick, type LightProps } from 'footlight'
import { useRef, type ReactElement } from 'react'
import { TorusKnotGeometry, type Object3D } from 'three'
import { STONE } from './set/backdrop.js'
import { REPEAT } from './set/stone.js'

const FLOOR = { ...STONE.floor, tiling: 60 / REPEAT }
const PILLAR = { ...STONE.wall, tiling: 0.5 }
const BRASS = { color: '#d9b36c', roughness: 0.35, metalness: 0.3 }
const KNOT = new TorusKnotGeometry(0.55, 0.16, 160, 24)
const PILLARS = Array.from({ length: 8 }, (_, i) => ((i + 0.5) / 8) * Math.PI * 2)

interface CourtProps extends Pick<LightProps, 'shadow'> {
  /** The warm light's type. */
  type: 'omni' | 'spot' | 'sun'
  /** Whether a blue light shines too. Each fills the other's shadows. */
  second: boolean
  /** How fast the warm light circles, in radians a second. */
  speed: number
}

function Bulb({ color }: Pick<LightProps, 'color'>): ReactElement {
  return (
    <mesh>
      <sphereGeometry args={[0.09, 12, 8]} />
      <meshBasicMaterial color={color} toneMapped={false} />
    </mesh>
  )
}

function Court({ shadow, type, second, speed }: CourtProps): ReactElement {
  const engine = useEngine()
  const arm = useRef<Object3D>(null)
  const knot = useRef<Object3D>(null)
  useTick((step) => {
    arm.current?.rotateY(speed * step)
    knot.current?.rotation.set(0, engine.time * 0.4, 0)
  })
  return (
    <>
      <Light type="ambient" color="#8fa3d8" intensity={0.35} />
      <Actor ref={arm}>
        <Light
          type={type}
          position={[-2, 3.2, -0.6]}
          range={16}
          color="#ffc98a"
          intensity={type === 'sun' ? 3 : 70}
          penumbra={0.3}
          shadow={shadow}
        >
          {type !== 'sun' && <Bulb color="#ffc98a" />}
        </Light>
      </Actor>
      <Light visible={second} position={[2.4, 2.6, 1.4]} range={14} color="#6f9bff" intensity={40} shadow={shadow}>
        <Bulb color="#9dbbff" />
      </Light>
      <Actor static shape="plane" size={[60, 1, 60]} material={FLOOR} />
      <Actor ref={knot} geometry={KNOT} position={[0, 1.3, 0]} material={BRASS} />
      {PILLARS.map((turn) => (
        <Actor
          key={turn}
          static
          shape="box"
          size={[0.5, 1.5, 0.5]}
          position={[Math.sin(turn) * 4.2, 0.75, Math.cos(turn) * 4.2]}
          rotation={[0, turn, 0]}
          material={PILLAR}
        />
      ))}
    </>
  )
}

const meta = {
  title: 'Components/Light stencil shadows',
  parameters: { footlight: { keys: 'Drag to orbit' } },
  args: { shadow: 'stencil', type: 'omni', second: true, speed: 0.3 },
  argTypes: {
    shadow: { control: 'inline-radio', options: ['stencil', true, false] },
    type: { control: 'inline-radio', options: ['omni', 'spot', 'sun'] },
    speed: { control: { type: 'range', min: 0, max: 2, step: 0.1 } },
  },
  render: (args) => (
    <Game camera={{ position: [0, 6, 9], fov: 45 }}>
      <color attach="background" args={['#0b0d14']} />
      <fog attach="fog" args={['#0b0d14', 13, 26]} />
      <Court {...args} />
      <OrbitControls target={[0, 0.3, 0]} maxPolarAngle={1.5} />
    </Game>
  ),
} satisfies Meta<CourtProps>

export default meta

/** Each light's shadow takes away that light alone, so the warm light's shadows are blue and the blue light's warm. */
export const TwoLights: StoryObj<typeof meta> = {}
