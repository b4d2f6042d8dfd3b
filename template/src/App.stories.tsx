import type { Meta, StoryObj } from '@storybook/react-vite'
import { App } from './App'

export default { title: 'Game', component: App } satisfies Meta<typeof App>

export const Start: StoryObj<typeof App> = {
  // The screenshot is taken at this tick. There are 60 in a second.
  parameters: { footlight: { tick: 30 } },
}
