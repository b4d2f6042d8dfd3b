import type { StorybookConfig } from '@storybook/react-vite'
import { mergeConfig } from 'vite'
import { aliases } from '../scripts/aliases.ts'
import { docgen } from './docgen.ts'

const config: StorybookConfig = {
  framework: '@storybook/react-vite',
  // FOOTLIGHT_STORIES narrows a build to one file.
  stories: [`../${process.env.FOOTLIGHT_STORIES ?? 'stories/**/*.stories.tsx'}`],
  addons: ['@storybook/addon-docs'],
  staticDirs: ['../stories/public', '../examples/heist/public'],
  typescript: { reactDocgen: false },
  core: { disableTelemetry: true, disableWhatsNewNotifications: true, enableCrashReports: false },
  features: {
    actions: false,
    backgrounds: false,
    interactions: false,
    measure: false,
    outline: false,
    sidebarOnboardingChecklist: false,
  },
  viteFinal: (vite) =>
    mergeConfig(vite, {
      plugins: [docgen()],
      resolve: { alias: aliases },
      build: {
        chunkSizeWarningLimit: Infinity,
        reportCompressedSize: false,
        rolldownOptions: { checks: { moduleLevelDirective: false } },
      },
    }),
}

export default config
