import { builtinModules } from 'node:module'

/** What a new game needs to know from Footlight's own package.json. */
export interface OwnManifest {
  readonly version: string
  readonly files: readonly string[]
  readonly engines: Readonly<Record<string, string>>
  readonly devDependencies: Readonly<Record<string, string>>
}

const DEPENDENCIES = ['@fontsource/inter', '@react-three/fiber', 'footlight', 'react', 'react-dom', 'three']
const DEV_DEPENDENCIES = [
  ...['@playwright/test', '@storybook/react-vite', '@types/node', '@types/react', '@types/react-dom', '@types/three'],
  ...['@vitejs/plugin-react', 'storybook', 'typescript', 'vite', 'vitest'],
]

const BUILD_STORIES = 'storybook build --test --loglevel warn'
const SCRIPTS = {
  start: 'vite',
  build: 'vite build',
  storybook: 'storybook dev --port 6006',
  test: 'tsc && npm run test:play && npm run test:screenshots',
  'test:play': 'vitest run',
  'test:screenshots': `${BUILD_STORIES} && playwright test`,
  baselines: `${BUILD_STORIES} && playwright test --update-snapshots`,
}

/** npm's limit is 214, and this leaves room for a suffix. */
const LONGEST_NAME = 200
const TAKEN = [...builtinModules, ...DEPENDENCIES, ...DEV_DEPENDENCIES]

/** A name that npm takes, as near as can be to a folder's. */
export function packageName(folder: string): string {
  const plain = folder.normalize('NFKD').replace(/[\p{M}'’]/gu, '')
  const words = plain.toLowerCase().match(/[a-z\d]+/g) ?? ['game']
  const name = words.join('-').slice(0, LONGEST_NAME).replace(/-$/, '')
  return TAKEN.includes(name) ? `${name}-game` : name
}

/** A new game's package.json. It asks for the versions that Footlight is tested with. */
export function manifestOf(folder: string, own: OwnManifest, tarball: string): string {
  const versions: Record<string, string> = { ...own.devDependencies, footlight: `file:${tarball}` }
  const withVersions = (names: string[]) => Object.fromEntries(names.map((name) => [name, versions[name]]))
  const manifest = {
    name: packageName(folder),
    private: true,
    type: 'module',
    scripts: SCRIPTS,
    dependencies: withVersions(DEPENDENCIES),
    devDependencies: withVersions(DEV_DEPENDENCIES),
    engines: own.engines,
  }
  return `${JSON.stringify(manifest, null, 2)}\n`
}
