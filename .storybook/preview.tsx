import '@fontsource/inter/400.css'
import '@fontsource/inter/700.css'
import './preview.css'
import type { Preview } from '@storybook/react-vite'
import { usefulFirst } from './useful-first.js'
import { StoryFrame } from './story-frame.js'
import { theme } from './theme.js'

const preview: Preview = {
  tags: ['autodocs'],
  parameters: {
    // Otherwise Storybook prints each render's JSX, texels and all, which freezes the page for up to half a minute.
    docs: { theme, source: { type: 'code' } },

    layout: 'fullscreen',
    controls: { matchers: { color: /color$/i } },
    options: {
      storySort: { method: 'alphabetical', order: ['Samples', ['Heist', 'Dungeon', ['Dungeon', '*'], '*'], '*'] },
    },
  },
  argTypesEnhancers: [usefulFirst],
  decorators: [
    (Story, { parameters, viewMode }) => (
      <StoryFrame keys={parameters.footlight?.keys} inDocs={viewMode === 'docs'}>
        <Story />
      </StoryFrame>
    ),
  ],
}

export default preview
