import { join } from 'node:path'
import { root } from '../run.js'
import { objectionsTo } from './objections.js'
import { publicNames } from './public-names.js'

/** Files whose interfaces describe no stored format and no library's insides. */
const IN_MEMORY = [
  /^src\/(memory|kernel|contracts|scene|render)\//,
  /^src\/lighting\/(shadows\/|[\w-]+\.ts)/,
  /^src\/(assets\/(assets?|model)|navigation\/(ground|targets|mind))\.ts/,
  /^components\//,
]
/** Those among them that do. */
const STORED = /^src\/(kernel\/(save|recording)|\w+\/saved-[\w-]+)\.ts/

/** Why each of these names that must stay in Footlight's published scripts must. */
export function objectionsInFootlight(names) {
  return objectionsTo(names, {
    folder: root,
    config: join(root, 'tsconfig.build.json'),
    shown: publicNames(),
    inMemory: (path) => IN_MEMORY.some((files) => files.test(path)) && !STORED.test(path),
  })
}
