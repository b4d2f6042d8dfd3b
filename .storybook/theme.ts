import { create } from 'storybook/theming'

export const theme = create({
  base: 'dark',
  brandTitle: 'Footlight',
  brandUrl: './',
  brandTarget: '_self',
  colorPrimary: '#ffb35c',
  colorSecondary: '#e08a2e',
  appBg: '#14110f',
  appContentBg: '#1b1714',
  appPreviewBg: '#000000',
  barBg: '#1b1714',
  barSelectedColor: '#ffb35c',
  barHoverColor: '#ffb35c',
})
