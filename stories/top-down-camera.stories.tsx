import type { Meta, StoryObj } from '@storybook/react-vite'
import { Game, TopDownCamera } from 'footlight'
import { slider } from './set/controls.js'
import { Court, Pawn } from './set/pawn.js'

const meta = {
  title: 'Components/TopDownCamera',
  component: TopDownCamera,
  parameters: { footlight: { keys: 'WASD or arrows walk · Shift sprints' } },
  argTypes: {
    height: slider(3, 16, 0.5),
    tilt: slider(0, 1.2, 0.01),
    yaw: slider(-3.14, 3.14, 0.01),
    smoothing: slider(0, 1, 0.05),
    fov: slider(20, 90, 1),
  },
} satisfies Meta<typeof TopDownCamera>

export default meta

/** Forward is up the screen, whatever the camera's `yaw`. */
export const Follow: StoryObj<typeof meta> = {
  args: { target: 'hero', height: 8, tilt: 0.65, yaw: 0.4, smoothing: 0.15, fov: 55 },
  render: (args) => (
    <Game>
      <Court />
      <Pawn />
      <TopDownCamera {...args} />
    </Game>
  ),
}
