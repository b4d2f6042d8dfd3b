import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Game, Light, useFpsControls, type FpsOptions } from 'footlight'
import type { ReactElement } from 'react'
import { Backdrop, Plinth } from './set/backdrop.js'
import { slider, WALK_KEYS } from './set/controls.js'

function Player(options: FpsOptions): null {
  useFpsControls(options)
  return null
}

function Avenue(): ReactElement[] {
  return [8, 4, 0, -4, -8, -12].flatMap((z) =>
    [-2.2, 2.2].map((x) => (
      <Actor key={`${x} ${z}`} static position={[x, 0, z]}>
        <Plinth />
        <Actor static model="lantern.glb" position={[0, 0.5, 0]} scale={1.2} />
        <Light position={[0, 1.1, 0]} color="#ffa94a" intensity={9} range={4.5} flicker />
      </Actor>
    )),
  )
}

/** `useFpsControls(options)` makes the camera a first-person player. Call it in any component inside `<Game>`. */
const meta = {
  title: 'Hooks/useFpsControls',
  component: Player,
  parameters: { footlight: { keys: WALK_KEYS } },
  argTypes: {
    position: { description: 'Where the feet start, in metres. A new value teleports the player.' },
    yaw: { description: 'The heading at the start, in radians: 0 looks down -Z.', ...slider(-3.14, 3.14, 0.01) },
    pitch: { description: 'How far up it looks at the start, in radians.', ...slider(-1.5, 1.5, 0.01) },
    speed: { description: 'Walking speed, in metres per second.', ...slider(0.5, 12, 0.5) },
    eyeHeight: { description: 'Above the feet, in metres.', ...slider(0.3, 4, 0.1) },
    sensitivity: { description: 'Radians of turn per pixel.', ...slider(0.0005, 0.006, 0.0005) },
    invertY: { description: 'Whether pushing the mouse forward looks down.' },
    enabled: { description: 'While false it leaves the camera, the pointer and the keys alone.' },
  },
} satisfies Meta<typeof Player>

export default meta

/** With no physics the player glides at its height, through whatever is in the way. */
export const Walk: StoryObj<typeof meta> = {
  args: {
    position: [0.4, 0, 8],
    yaw: 0.08,
    pitch: -0.16,
    speed: 4,
    eyeHeight: 1.7,
    sensitivity: 0.002,
    invertY: false,
    enabled: true,
  },
  render: (args) => (
    <Game camera={{ fov: 55 }}>
      <Backdrop wall={false} />
      <Avenue />
      <Player {...args} />
    </Game>
  ),
}
