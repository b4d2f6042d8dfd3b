import { decodeText } from '../../formats/decode-text.js'
import { describe } from '../../formats/describe.js'
import { parseMtl, type Mtl } from '../../formats/obj/parse-mtl.js'
import { nameOf } from '../../formats/obj/statements.js'
import type { Found } from '../find-file.js'
import type { ModelFiles } from '../model-files.js'
import type { ModelSource } from '../model.js'

export interface Described {
  readonly mtl: Mtl
  /** The URL of its library, which its images are found from. */
  readonly from: string
}

/** Each is looked for in several spellings. */
const MOST_LIBRARIES = 64

/** Reads the libraries that an OBJ names, and gives a way to look up a material, which warns of those it lacks. */
export async function readLibraries(
  statements: string[],
  source: ModelSource,
  files: ModelFiles,
): Promise<(name: string) => Described> {
  // Spaces part the names of one statement, and are also in names.
  const names = [...new Set(statements.flatMap((rest) => rest.split(/(?<=\.mtl"?)\s+/i).map(nameOf)))].filter(Boolean)
  if (names.length > MOST_LIBRARIES) {
    throw new Error(`it names ${names.length} material libraries. Merge them into ${MOST_LIBRARIES} or fewer`)
  }
  // People rename the two files together, and the name inside stays behind.
  const sibling = /([^/]+)\.obj$/i.exec(source.url.replace(/[?#].*/s, ''))?.[1].replaceAll('%20', ' ')
  const find = async (name: string): Promise<Found | undefined> =>
    (await files.find(name)) ??
    (names.length === 1 && sibling && name !== `${sibling}.mtl` ? files.find(`${sibling}.mtl`) : undefined)
  const found = await Promise.all(names.map(find))
  const known = new Map<string, Described>()
  found.forEach((file, i) => {
    const shown = describe(names[i])
    if (!file) return source.warn(`${shown} was not found, so its materials are plain grey. Put it beside the model.`)
    const materials = parseMtl(decodeText(new Uint8Array(file.data)), (message) =>
      source.warn(`in ${shown}, ${message}`),
    )
    for (const [name, mtl] of materials) if (!known.has(name)) known.set(name, { mtl, from: file.url })
  })
  const folded = new Map([...known].map(([name, described]) => [name.toLowerCase(), described]))
  let silent = names.length === 0 || !found.every(Boolean)
  return (name) => {
    const described = known.get(name) ?? folded.get(name.toLowerCase())
    if (!described && !silent && !/^(|\(null\)|none|default)$/i.test(name)) {
      silent = true
      source.warn(`the material ${describe(name)} is in no library, so it is plain grey. Add it with "newmtl".`)
    }
    return described ?? { mtl: { values: {}, maps: {}, fromBlender: false }, from: source.url }
  }
}
