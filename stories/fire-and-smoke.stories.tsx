import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Emitter, Game, HeatHaze, LensFlare, Light, ScreenDistort, Skybox, useFpsControls } from 'footlight'
import type { ReactElement } from 'react'
import { STONE } from './set/backdrop.js'
import { slider, WALK_KEYS } from './set/controls.js'
import { REPEAT } from './set/stone.js'
import { planks } from './set/wood.js'

interface Args {
  /** The size of the fire, as a multiple of a camp fire's. */
  fire: number
  /** Puffs per second. */
  smoke: number
  /** How hard the air blows towards the right, in metres per second squared. */
  wind: number
  clouds: number
  haze: number
  sky: 'day' | 'dusk' | 'night'
}

/** In metres. */
const TERRACE = 22
const PAVING = { ...STONE.floor, tiling: TERRACE / REPEAT, specular: 2 }
const WALL = { ...STONE.wall, tiling: [TERRACE / REPEAT, 0.9 / REPEAT] } as const
const MERLON = { ...STONE.wall, tiling: 0.25 }
const LOG = { ...planks(1), color: '#4a3a32' }

/** A ring of stones round some logs. */
function Hearth({ x, glow }: { x: number; glow: number }): ReactElement {
  return (
    <Actor static position={[x, 0, 0]}>
      {Array.from({ length: 11 }, (_, i) => (
        <Actor key={i} static rotation={[0, (i * Math.PI * 2) / 11, 0]}>
          <Actor
            static
            shape="box"
            size={[0.42, 0.24, 0.26]}
            position={[0, 0.11, 0.85]}
            rotation={[0.1, Math.sin(i * 5) * 0.15, 0]}
            material={STONE.dressed}
          />
          {i % 2 === 0 && (
            <Actor
              static
              shape="cylinder"
              size={[0.13, 0.8, 0.13]}
              position={[0, 0.24, 0.33]}
              rotation={[-1, 0, 0]}
              material={LOG}
            />
          )}
        </Actor>
      ))}
      <Actor
        static
        shape="cylinder"
        size={[1.3, 0.06, 1.3]}
        material={{ color: '#120c0a', emissive: '#ff4a10', emissiveIntensity: glow }}
      />
    </Actor>
  )
}

function Terrace({ fire, smoke, wind, clouds, haze, sky }: Args): ReactElement {
  useFpsControls({ position: [0, 0, 5.6], pitch: 0.02 })
  return (
    <>
      <Skybox preset={sky} clouds={clouds} />
      <LensFlare />
      <ScreenDistort />
      <Actor static shape="plane" size={TERRACE} material={PAVING} />
      <Actor static shape="box" size={[TERRACE, 0.9, 0.6]} position={[0, 0.45, -6]} material={WALL} />
      {Array.from({ length: 11 }, (_, i) => (
        <Actor key={i} static shape="box" size={[1, 0.7, 0.6]} position={[i * 2 - 10, 1.25, -6]} material={MERLON} />
      ))}

      <Hearth x={-1.7} glow={0.9} />
      <Emitter preset="fire" prewarm position={[-1.7, 0.35, 0]} scale={fire} rate={60} gravity={[wind, 2.1, 0]} />
      <Emitter
        preset="sparks"
        prewarm
        position={[-1.7, 0.7, 0]}
        rate={14}
        life={[1, 2]}
        speed={[1, 2.4]}
        gravity={[wind * 3, 0.3, 0]}
        turbulence={0.3}
        size={0.025}
      />
      <Light position={[-1.7, 1.1, 0.2]} color="#ff8c3a" intensity={9 * fire} range={9} flicker shadow />
      <HeatHaze position={[-1.7, fire * 1.3, 0]} radius={fire * 0.7} strength={haze} />

      <Hearth x={1.2} glow={0.15} />
      <Emitter
        preset="smoke"
        prewarm
        position={[1.2, 0.3, 0]}
        scale={1.15}
        rate={smoke}
        color={['#2c2c30', '#56585e']}
        opacity={[0, 0.75, 0.65, 0.55, 0.4, 0.2, 0]}
        turbulence={0.16}
        gravity={[wind / 3, 0.3, 0]}
      />
    </>
  )
}

/** A fire and a smouldering one on a castle's roof. Nothing here is a file: the sky, the flames and the stone are all generated. */
const meta = {
  title: 'Samples/Fire and smoke',
  parameters: { footlight: { keys: WALK_KEYS } },
  args: { fire: 1.7, smoke: 18, wind: 0.12, clouds: 0.45, haze: 0.5, sky: 'dusk' },
  argTypes: {
    fire: slider(0.5, 3, 0.1),
    smoke: slider(0, 60, 1),
    wind: slider(-1, 1, 0.02),
    clouds: slider(0, 1, 0.05),
    haze: slider(0, 2, 0.1),
    sky: { control: 'inline-radio', options: ['day', 'dusk', 'night'] },
  },
  render: (args) => (
    <Game seed={1} camera={{ fov: 50 }}>
      <Terrace {...args} />
    </Game>
  ),
} satisfies Meta<Args>

export default meta

export const FireAndSmoke: StoryObj<typeof meta> = { name: 'Fire and smoke' }
