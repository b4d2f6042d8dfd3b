import { stat } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { isAbsolute, join, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import type { InlineConfig, Plugin } from 'vite'
import { toError } from '../../src/formats/describe.js'
import { ownAliases, ownFile, SHARED } from './own-files.js'
import { OWN } from './protocol.js'

const NEEDED = ['vite', '@react-three/drei', '@react-three/fiber', 'react', 'react-dom']
const ENTRY = 'footlight-editor-page'

export interface Bundle {
  /** By URL. */
  readonly files: ReadonlyMap<string, string | Uint8Array>
  /** The URL of the script that starts the page. Undefined where there is an error instead. */
  readonly entry?: string
  readonly error?: string
  isStale(): Promise<boolean>
}

function isInstalled(name: string): boolean {
  try {
    return !!createRequire(import.meta.url).resolve(name)
  } catch (error) {
    // A package may be there, and offer nothing to `require`.
    return (error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND'
  }
}

export function checkInstalled(has = isInstalled): void {
  const missing = NEEDED.filter((name) => !has(name))
  if (missing.length > 0)
    throw new Error(`The editor needs ${missing.join(' and ')}. Run:\n  npm install --save-dev ${missing.join(' ')}`)
}

/** The paths of the modules that make the page. */
export interface PageParts {
  readonly page: string
  readonly physics?: string
  readonly module?: string
}

export const pagePartsFor = (module: string | undefined): PageParts => ({
  page: ownFile('drivers/edit/page.tsx'),
  physics: isInstalled('@react-three/rapier') ? ownFile('components/physics.tsx') : undefined,
  module,
})

function pagePlugin({ page, physics, module }: PageParts, read: Set<string>): Plugin {
  return {
    name: 'footlight-editor',
    enforce: 'pre',
    resolveId(id, _, options) {
      if (id.endsWith(ENTRY)) return `\0${ENTRY}`
      return SHARED.test(id) ? this.resolve(id, ownFile('entries/index.ts'), { ...options, skipSelf: true }) : undefined
    },
    // React runs at its production speed, but whoever edits a level needs Footlight's errors in full.
    transform: (code, id) =>
      resolve(id) === ownFile('src/formats/development.ts')
        ? code.replace('process.env.NODE_ENV', '"development"')
        : undefined,
    load(id) {
      if (isAbsolute(id) && !id.includes('node_modules')) read.add(id.split('?')[0])
      if (id !== `\0${ENTRY}`) return undefined
      return [
        `import { showEditor } from ${JSON.stringify(page)}`,
        physics ? `import { Physics } from ${JSON.stringify(physics)}` : '',
        `showEditor(${physics ? '{ Physics }' : '{}'}${module ? `, () => import(${JSON.stringify(module)})` : ''})`,
      ].join('\n')
    },
  }
}

const stampOf = async (paths: Iterable<string>): Promise<string> =>
  String(await Promise.all(Array.from(paths, (path) => stat(path).then(({ mtimeMs }) => mtimeMs, String))))

/** Bundles the editor with the game's module, in memory. It leaves the game's vite.config alone, whose plugins may write files. */
export async function bundlePage(root: string, parts: PageParts): Promise<Bundle> {
  const read = new Set<string>()
  const { NODE_ENV } = process.env
  try {
    const { build, version } = await import('vite')
    const config: InlineConfig = {
      root,
      base: OWN,
      configFile: false,
      publicDir: false,
      logLevel: 'silent',
      plugins: [pagePlugin(parts, read)],
      resolve: { alias: ownAliases(), tsconfigPaths: true },
      // The game's files are served from the root, though the page's code is not.
      define: { 'process.env.NODE_ENV': '"production"', 'import.meta.env.BASE_URL': '"/"' },
      ...(parseInt(version) < 8
        ? { esbuild: { jsx: 'automatic', jsxDev: false } as InlineConfig['esbuild'] }
        : { oxc: { jsx: { runtime: 'automatic', development: false } } }),
      build: {
        write: false,
        minify: false,
        target: 'esnext',
        reportCompressedSize: false,
        rollupOptions: { input: join(root, ENTRY) },
      },
    }
    const output = [await build(config)].flat().flatMap((result) => ('output' in result ? result.output : []))
    const stamp = await stampOf(read)
    return {
      files: new Map(output.map((file) => [OWN + file.fileName, file.type === 'chunk' ? file.code : file.source])),
      entry: OWN + output.find((file) => file.type === 'chunk' && file.isEntry)!.fileName,
      isStale: async () => stamp !== (await stampOf(read)),
    }
  } catch (error) {
    const text = stripVTControlCharacters(toError(error).message).replaceAll(/^\s+at .*\n?/gm, '')
    return { files: new Map(), error: text.trim(), isStale: async () => true }
  } finally {
    // Vite sets it for the whole process.
    if (NODE_ENV === undefined) delete process.env.NODE_ENV
  }
}
