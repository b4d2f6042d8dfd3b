import type { Meta, StoryObj } from '@storybook/react-vite'
import { BoxRoom, type BoxRoomProps } from './set/box-room.js'
import { PLAY_KEYS, slider } from './set/controls.js'

const meta = {
  title: 'Samples/Box physics',
  args: { rows: 4, gravity: 9.81, throwSpeed: 12, shock: 1, shadows: 'stencil', baked: true },
  argTypes: {
    rows: slider(1, 6, 1),
    gravity: slider(0, 25, 0.01),
    throwSpeed: slider(2, 30, 1),
    shock: slider(0, 3, 0.1),
    shadows: { control: 'inline-radio', options: ['stencil', 'soft', 'none'] },
  },
  parameters: { footlight: { keys: PLAY_KEYS } },
  render: (args) => <BoxRoom {...args} />,
} satisfies Meta<BoxRoomProps>

export default meta

/** A lightmapped room whose boxes cast stencil shadows. Push, pull, pick up and throw them: a throw sends a shock wave. */
export const BoxPhysics: StoryObj<BoxRoomProps> = { name: 'Box physics' }
