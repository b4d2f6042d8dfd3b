import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, runBin } from './run.js'
import { bareGlsl } from './shrink/bare-glsl.js'
import { shortFields } from './shrink/short-fields.js'

/** The folders of `src` that every game downloads. No private field of theirs may be read or set by name from outside its class. */
const EVERY_GAME = /^(memory|kernel|assets|scene|render|lighting)[\\/]/

/** Compiles the package into a folder, and takes out the bytes that an app's minifier cannot. Says whether tsc succeeded. */
export function compile(folder, options = []) {
  if (!runBin('typescript', ['-p', 'tsconfig.build.json', '--outDir', folder, ...options], { command: 'tsc' }))
    return false
  for (const file of readdirSync(join(folder, 'src'), { recursive: true }).filter((name) => name.endsWith('.js'))) {
    const path = join(folder, 'src', file)
    const source = join(root, 'src', file.replace(/js$/, 'ts'))
    const script = bareGlsl(readFileSync(path, 'utf8'))
    writeFileSync(path, EVERY_GAME.test(file) ? shortFields(script, readFileSync(source, 'utf8'), source) : script)
  }
  return true
}
