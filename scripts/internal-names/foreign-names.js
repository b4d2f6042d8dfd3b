import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../run.js'
import { nodesOf } from '../shrink/syntax.js'

/** The libraries that are handed the engine's objects, and may look for a member that their types do not show. */
const SCRIPTS = {
  'three/build': /^three\.(core|module)\.js$/,
  '@react-three/fiber/dist': /\.esm\.js$/,
  'react/cjs': /^react\.development\.js$/,
  'react-dom/cjs': /^react-dom-client\.development\.js$/,
}

/** Every member that those libraries' scripts touch, or that these files of the language's and the DOM's types declare. */
export function foreignNames(standardTypes) {
  const scripts = Object.entries(SCRIPTS).flatMap(([path, pattern]) => {
    const folder = join(root, 'node_modules', path)
    const names = readdirSync(folder).filter((name) => pattern.test(name))
    if (names.length === 0) throw new Error(`${folder} has no script like ${pattern}. Update foreign-names.js.`)
    return names.map((name) => join(folder, name))
  })
  const nodes = [...scripts, ...standardTypes].flatMap((file) => nodesOf(file, readFileSync(file, 'utf8')))
  return new Set(nodes.map(({ computed, property, key }) => !computed && (property ?? key)?.name))
}
