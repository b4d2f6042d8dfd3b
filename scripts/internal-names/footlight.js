import { join } from 'node:path'
import { root } from '../run.js'
import { objectionsTo } from './objections.js'
import { publicNames } from './public-names.js'

/** Files whose interfaces describe no stored format and no library's insides. */
const IN_MEMORY =
  /^(src\/(memory|contracts|scene|kernel)\/|src\/(render|lighting)\/[\w-]+\.ts|src\/assets\/assets?\.ts|components\/(runtime|[\w]+-boundary)\.tsx)/
/** Those among them that do. */
const STORED = /^src\/(kernel\/(save|recording)|scene\/saved-[\w-]+)\.ts/

/** Why each of these names that must stay in Footlight's published scripts must. */
export function objectionsInFootlight(names) {
  return objectionsTo(names, {
    folder: root,
    config: join(root, 'tsconfig.build.json'),
    shown: publicNames(),
    inMemory: (path) => IN_MEMORY.test(path) && !STORED.test(path),
  })
}
