import { OrbitControls } from '@react-three/drei'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Game, Light, useEngine, useTask } from 'footlight'
import { Inspector, type InspectorProps } from 'footlight/editor'
import { Physics } from 'footlight/physics'
import { useEffect, type ReactElement } from 'react'
import { STONE } from './set/backdrop.js'
import { slider } from './set/controls.js'
import { Orrery } from './set/orrery.js'
import { REPEAT } from './set/stone.js'
import { crateSide } from './set/wood.js'

interface Args extends InspectorProps {
  crates: number
  slowTask: number
}

const NIGHT = '#0c1220'
const FLOOR = { ...STONE.floor, tiling: 48 / REPEAT }
const PILLAR = { ...STONE.wall, tiling: [0.25, 0.75] } as const
const WOOD = crateSide(1)
const GLASS = { color: '#8fd0ff', opacity: 0.55, roughness: 0.15 }

function Court(): ReactElement {
  return (
    <group name="court">
      <Actor static name="paving" shape="box" size={[48, 1, 48]} position={[0, -0.5, 0]} body="box" material={FLOOR} />
      <group name="colonnade">
        {[-2, -1, 0, 1, 2].map((place) => (
          <group key={place} name={`bay ${place + 3}`} rotation={[0, place * 0.5, 0]}>
            <Actor
              static
              name="pillar"
              shape="box"
              size={[0.7, 3.4, 0.7]}
              position={[0, 1.7, -4.4]}
              material={PILLAR}
            />
            <Actor
              static
              name="lintel"
              shape="box"
              size={[2.1, 0.4, 0.9]}
              position={[0, 3.6, -4.4]}
              material={STONE.dressed}
            />
          </group>
        ))}
      </group>
      <Light name="night" type="ambient" color="#8fa3d8" intensity={0.6} />
      <Light name="lamp" position={[-2.6, 3.8, 3.2]} color="#ffc48a" intensity={55} range={14} shadow />
      <Light name="moonbeam" position={[4, 3, -1]} color="#7fb0ff" intensity={26} range={11} />
    </group>
  )
}

function Crates({ count }: { count: number }): ReactElement {
  return (
    <group name="stores">
      {Array.from({ length: count }, (_, i) => (
        <Actor
          key={i}
          name={`crate ${i + 1}`}
          tags={['loot']}
          shape="box"
          size={0.6}
          body="box"
          position={[-1.7 + (i % 2) * 0.7, 0.3 + Math.floor(i / 2) * 1.4, 2.4]}
          rotation={[0, i * 0.35, 0]}
          material={WOOD}
        />
      ))}
    </group>
  )
}

/** Gives the Tasks and Frame tabs something to find. */
function Astronomer({ ms }: { ms: number }): null {
  const { log } = useEngine()
  useEffect(() => log.debug(`The astronomer thinks for ${ms} ms in each frame.`), [log, ms])
  useTask({
    name: 'astronomer',
    update: () => {
      for (const until = performance.now() + ms; performance.now() < until;);
    },
  })
  return null
}

function Observatory({ crates, slowTask, ...inspector }: Args): ReactElement {
  return (
    <Game camera={{ position: [0.4, 3.4, 9], fov: 45 }}>
      <color attach="background" args={[NIGHT]} />
      <fog attach="fog" args={[NIGHT, 11, 26]} />
      <Physics>
        <Actor name="guard" model="guard.glb" animation="Wave" position={[1.4, 0, 2.4]} rotation={[0, -0.3, 0]} />
        <Actor name="orb" shape="sphere" size={0.5} position={[0.3, 0.25, 3.4]} material={GLASS} />
        <Actor name="orrery">
          <Orrery />
        </Actor>
        <Court />
        <Crates count={crates} />
      </Physics>
      <Astronomer ms={slowTask} />
      <OrbitControls target={[0, 1.1, 0]} maxPolarAngle={1.5} />
      <Inspector {...inspector} />
    </Game>
  )
}

const meta = {
  title: 'Tools/Inspector',
  component: Inspector,
  parameters: {
    footlight: {
      keys: 'Drag to orbit · The key left of 1 collapses the inspector',
      viewport: { width: 1280, height: 720 },
    },
  },
  args: { open: true, tab: 'scene', side: 'right', dock: true, width: 440, crates: 3, slowTask: 0 },
  argTypes: {
    tab: { control: 'select', options: ['scene', 'tasks', 'frame', 'memory', 'overlays', 'log', 'replay'] },
    side: { control: 'inline-radio', options: ['left', 'right'] },
    width: slider(320, 800, 10),
    crates: { description: 'Crates that fall into a pile.', ...slider(0, 60, 1) },
    slowTask: { description: 'Milliseconds that the task `astronomer` wastes in each frame.', ...slider(0, 20, 1) },
  },
} satisfies Meta<Args>

export default meta

/** Raise `slowTask` and find it under Tasks. Select the orb to see why it is not batched. */
export const OverAGame: StoryObj<Args> = { name: 'Over a game', render: (args) => <Observatory {...args} /> }
