import { readFileSync } from 'node:fs'
import { parse } from './syntax.js'

export const LIST = new URL('internal-names.json', import.meta.url)

/** The members that only the package knows of, each with its short name. `scripts/list-internal-names.js` writes the list. */
export const listedNames = () => new Map(Object.entries(JSON.parse(readFileSync(LIST, 'utf8'))))

function editOf({ node, parent }, shortNames) {
  const key = node.type === 'JSXAttribute' ? node.name : (node.property ?? node.key)
  const short = !node.computed && key?.type !== 'PrivateIdentifier' && shortNames.get(key?.name)
  if (!short) return []
  const { start, end, name } = key
  if (node.shorthand) return { start, end, name, text: `${short}: ${name}` }
  return { start, end, name, text: parent.type === 'ClassBody' ? `${short} /* ${name} */` : short }
}

/** Renames members wherever a script names them, whatever the object. Variables and strings stay as they are. */
export function shortMembers(script, shortNames, file = 'script.js') {
  return parse(file, script).flatMap((place) => editOf(place, shortNames))
}
