import { parseSync, visitorKeys } from 'oxc-parser'

export const isClass = ({ type }) => type === 'ClassDeclaration' || type === 'ClassExpression'

/** A node and all under it, each with its parent. It leaves out what is under a node that `enters` refuses. */
export function nodesUnder(top, enters = () => true) {
  const found = []
  function descend(node, parent) {
    if (Array.isArray(node)) return node.forEach((each) => descend(each, parent))
    if (!node) return
    found.push({ node, parent })
    if (enters(node, parent)) for (const key of visitorKeys[node.type] ?? []) descend(node[key], node)
  }
  descend(top, null)
  return found
}

/** Most steps of the shrinking leave a script as it is, and the next one parses it again. */
let latest

/** Every node of a file, each with its parent. The first is the whole program. Change none of them. */
export function parse(file, text) {
  if (latest?.file === file && latest.text === text) return latest.places
  const { program, errors } = parseSync(file, text)
  if (errors.length > 0) throw new Error(`${file}: ${errors[0].message}`)
  latest = { file, text, places: nodesUnder(program) }
  return latest.places
}

export const nodesOf = (file, text) => parse(file, text).map(({ node }) => node)

/** Puts each edit's `text` in the place of its range. They must not overlap. Each step of the shrinking returns such a list. */
export function applyEdits(text, edits) {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((all, edit) => all.slice(0, edit.start) + edit.text + all.slice(edit.end), text)
}
