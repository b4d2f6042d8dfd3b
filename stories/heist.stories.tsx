import type { Meta, StoryObj } from '@storybook/react-vite'
import { Heist } from '../examples/heist/src/heist.js'

const keys = 'Click to look · WASD walks · C crouches · Shift sprints · E uses · Left button throws · Esc for the menu'

/** A whole game, from `examples/heist`: steal the seal from the vault, and get back to the gate. Put out torches to stay unseen, and throw crates to draw the guards away. */
const meta = {
  title: 'Samples/Heist',
  parameters: { footlight: { keys } },
  args: { title: false },
  argTypes: { title: { description: 'Begins at the title menu.' } },
  render: ({ title }) => <Heist key={String(title)} title={title} />,
} satisfies Meta<{ title: boolean }>

export default meta

export const Play: StoryObj<typeof meta> = {}
