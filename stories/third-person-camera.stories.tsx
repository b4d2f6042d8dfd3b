import type { Meta, StoryObj } from '@storybook/react-vite'
import { Game, ThirdPersonCamera } from 'footlight'
import { slider, WALK_KEYS } from './set/controls.js'
import { Court, Pawn } from './set/pawn.js'

const meta = {
  title: 'Components/ThirdPersonCamera',
  component: ThirdPersonCamera,
  parameters: { footlight: { keys: WALK_KEYS } },
  argTypes: {
    distance: slider(1, 10, 0.25),
    height: slider(0.5, 3, 0.1),
    shoulder: slider(-1.5, 1.5, 0.1),
    recovery: slider(0, 2, 0.05),
    fov: slider(30, 90, 1),
  },
} satisfies Meta<typeof ThirdPersonCamera>

export default meta

/** Stand with your back to a wall, and the camera comes in front of it. There is no physics here, so the figure glides. */
export const Orbit: StoryObj<typeof meta> = {
  args: { target: 'hero', distance: 4, height: 1.5, shoulder: 0.7, recovery: 0.3, invertY: false, fov: 55 },
  render: (args) => (
    <Game>
      <Court />
      <Pawn />
      <ThirdPersonCamera {...args} />
    </Game>
  ),
}
