import { fileURLToPath } from 'node:url'

/** Imports one of the project's TypeScript files, which Node 20 cannot do by itself. */
export async function importTs(path) {
  const { runnerImport } = await import('vite')
  const { module } = await runnerImport(fileURLToPath(new URL(`../${path}`, import.meta.url)), { logLevel: 'error' })
  return module
}
