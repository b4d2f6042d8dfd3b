export const inNode = (): boolean => typeof globalThis.process?.getBuiltinModule === 'function'

/**
 * The export of one of three's decoder scripts, and its WASM.
 * The scripts are CommonJS inside an ES package, so Node can neither import nor require them.
 */
export function loadInNode<Factory>(script: string, wasm: string): [Factory, ArrayBuffer] {
  const { process } = globalThis
  const { readFileSync } = process.getBuiltinModule('node:fs')
  const load = process.getBuiltinModule('node:module').createRequire(import.meta.url)
  const pathOf = (name: string): string => load.resolve(`three/addons/libs/${name}`)
  const module = { exports: {} }
  const run = process
    .getBuiltinModule('node:vm')
    .compileFunction(readFileSync(pathOf(script), 'utf8'), ['module', 'exports', 'require', '__dirname'])
  Reflect.apply(run, undefined, [module, module.exports, load, ''])
  return [module.exports as Factory, new Uint8Array(readFileSync(pathOf(wasm))).buffer]
}
