import { readFileSync } from 'node:fs'
import { applyEdits, parse } from './syntax.js'

/** A capital and a small letter, which is not how a game would name a field of its own on an actor. */
export const SHORT_NAMES = Array.from('ETSCDOAMPFILRBVHUWGJ').flatMap((capital) =>
  Array.from('etnrioasclufdp', (letter) => capital + letter),
)

export const LIST = new URL('internal-names.json', import.meta.url)

/** The members that only the package knows of. `scripts/list-internal-names.js` writes the list, and a test checks it. */
export const internalNames = () => JSON.parse(readFileSync(LIST, 'utf8'))

/** Pairs each name with a short one. */
export function shortNamesFor(names) {
  if (names.length > SHORT_NAMES.length) throw new Error(`There are only ${SHORT_NAMES.length} short names.`)
  return new Map(names.map((name, index) => [name, SHORT_NAMES[index]]))
}

function editOf({ node, parent }, shortNames) {
  const key = node.type === 'JSXAttribute' ? node.name : (node.property ?? node.key)
  const short = !node.computed && key?.type !== 'PrivateIdentifier' && shortNames.get(key?.name)
  if (!short) return []
  const { start, end, name } = key
  if (node.shorthand) return { start, end, text: `${short}: ${name}` }
  return { start, end, text: parent.type === 'ClassBody' ? `${short} /* ${name} */` : short }
}

/** Renames members wherever a script names them, whatever the object. Variables and strings stay as they are. */
export function shortMembers(script, shortNames, file = 'script.js') {
  return applyEdits(
    script,
    parse(file, script).flatMap((place) => editOf(place, shortNames)),
  )
}
