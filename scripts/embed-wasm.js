import { copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { MappedScript } from './shrink/mapped-script.js'
import { withoutEval } from './watlas-without-eval.js'

function edit(file, changes) {
  const script = new MappedScript(file)
  for (const [old, text] of changes) {
    if (script.text.split(old).length !== 2)
      throw new Error(`${file} should hold "${old}" once. Update scripts/embed-wasm.js.`)
    const start = script.text.indexOf(old)
    script.edit([{ start, end: start + old.length, text }])
  }
  script.save()
}

/**
 * Gives the built package its own copy of watlas, licence and all. The published one imports Node's "module", which
 * stops a Next.js build, and makes its bindings from text, which a strict Content-Security-Policy forbids. The WASM
 * goes inside the script, because the development server of Vite 7 moves the script and leaves the file behind.
 */
export function embedWatlas(dist) {
  const script = createRequire(import.meta.url).resolve('watlas')
  const folder = join(dist, 'src/lighting/lightmap')
  const wasm = readFileSync(join(dirname(script), 'watlas.wasm'), 'base64')
  const bytes = `Uint8Array.from(atob("${wasm}"),(byte)=>byte.charCodeAt(0))`
  const copy = join(folder, 'watlas.js')
  writeFileSync(copy, withoutEval(readFileSync(script, 'utf8')))
  if (readFileSync(copy, 'utf8').includes('new Function'))
    throw new Error(`${script} makes code from text in a new way. Update scripts/watlas-without-eval.js.`)
  edit(copy, [
    ['await import("module")', 'globalThis.process.getBuiltinModule("node:module")'],
    ['new URL("watlas.wasm",import.meta.url).href', '"watlas.wasm"'],
    ['instantiateAsync(wasmBinary,wasmBinaryFile,info)', `WebAssembly.instantiate(${bytes},info)`],
  ])
  edit(join(folder, 'unwrap.js'), [["import('watlas')", "import('./watlas.js')"]])
}

/**
 * Gives it its own copy of Recast too, whose function is sent to a worker as text. Turbopack turns the
 * `import.meta.url` in the published one into a variable that the worker lacks.
 */
export function embedRecast(dist) {
  const script = fileURLToPath(import.meta.resolve('@recast-navigation/wasm'))
  const folder = join(dist, 'src/navigation/mesh')
  const licence = readFileSync(join(dirname(script), '../LICENSE'), 'utf8')
  const copy = join(folder, 'recast.js')
  copyFileSync(script, copy)
  edit(copy, [
    ['import.meta.url', '""'],
    ['var Recast = ', `/* Altered for Footlight: it does not read its own URL.\n\n${licence}*/\nvar Recast = `],
  ])
  edit(join(folder, 'wasm.js'), [["import('@recast-navigation/wasm')", "import('./recast.js')"]])
}
