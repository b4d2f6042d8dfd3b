import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Game, Light, useEngine, useRandom, useTick, type Point } from 'footlight'
import { use, useState, type ReactElement } from 'react'
import { OctahedronGeometry } from 'three'
import { Backdrop, CAMERA, Plinth } from './set/backdrop.js'
import { slider } from './set/controls.js'
import { Orrery } from './set/orrery.js'

const meta = {
  title: 'Components/Game',
  component: Game,
  argTypes: {
    timeScale: slider(0, 4, 0.05),
    tickRate: slider(5, 120, 5),
    seed: { control: 'number' },
    quality: { control: 'inline-radio', options: ['low', 'medium', 'high'] },
    loading: { control: 'text' },
  },
  render: (args) => (
    <Game camera={CAMERA} {...args}>
      <Backdrop />
      <Orrery />
    </Game>
  ),
} satisfies Meta<typeof Game>

export default meta
type Story = StoryObj<typeof meta>

/** One clock drives everything. `timeScale` slows or speeds it, and motion stays smooth at a low `tickRate`. */
export const TimeScale: Story = { args: { timeScale: 0.5, tickRate: 60 } }

/** While `paused`, no tick runs. Step goes on by one. */
export const Paused: Story = { args: { paused: true }, parameters: { footlight: { tick: 0 } } }

const CRYSTALS = 50
const SHARD = new OctahedronGeometry(0.5).translate(0, 0.12, 0)

function Crystals(): ReactElement[] {
  const engine = useEngine()
  const random = useRandom('crystals')
  const [crystals, setCrystals] = useState<
    { position: Point; rotation: [number, number, number]; height: number; color: string }[]
  >([])
  useTick(() => {
    if (engine.tick >= CRYSTALS) return
    const x = (random() - random()) * 3.6
    setCrystals([
      ...crystals,
      {
        position: [x, 0, random() * 3 - 1.5],
        rotation: [random() * 0.5 - 0.25, random() * 0.8, -x * 0.18],
        height: (1 + random() * 4.5) / (1 + Math.abs(x) * 0.6),
        color: ['#4fd5b0', '#4a8fe0', '#b07fe0'][Math.floor(random() * 3)],
      },
    ])
  })
  return crystals.map(({ height, color, ...transform }, i) => (
    <Actor
      key={i}
      static
      geometry={SHARD}
      scale={[0.55, height * 1.2, 0.55]}
      material={{ color, emissive: color, emissiveIntensity: 0.12, roughness: 0.25 }}
      {...transform}
    />
  ))
}

/** `useRandom` draws from the `seed`, so the same seed always grows the same crystals. A new one starts the game afresh. */
export const Seed: Story = {
  args: { seed: 7 },
  render: (args) => (
    <Game camera={CAMERA} {...args}>
      <Backdrop />
      <Crystals />
    </Game>
  ),
}

/** How long the pretended download takes, in milliseconds. */
const DELAY = 1000

function Late({ arrival }: { arrival: Promise<void> }): ReactElement {
  use(arrival)
  return (
    <Actor model="lantern.glb" position={[0, 0.5, 1]} scale={1.8}>
      <Light position={[0, 0.45, 0]} color="#ffa94a" intensity={12} range={7} flicker />
    </Actor>
  )
}

/** `loading` covers the canvas until the first scene has arrived. Change the `seed` to see it again. */
export const Loading: Story = {
  args: { loading: 'Fetching a lantern…', seed: 1 },
  render: (args) => (
    <Game camera={CAMERA} {...args}>
      <Backdrop />
      <Plinth z={1} />
      <Late arrival={new Promise((resolve) => setTimeout(resolve, DELAY))} />
    </Game>
  ),
}
