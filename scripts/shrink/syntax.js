import { parseSync, visitorKeys } from 'oxc-parser'

function* descend(node, parent, enters) {
  yield { node, parent }
  if (!enters(node, parent)) return
  for (const key of visitorKeys[node.type] ?? []) {
    for (const child of [node[key]].flat()) if (child) yield* descend(child, node, enters)
  }
}

/** A node and all under it, each with its parent. It leaves out what is under a node that `enters` refuses. */
export const nodesUnder = (node, enters = () => true) => [...descend(node, null, enters)]

export function nodesOf(file, text) {
  const { program, errors } = parseSync(file, text)
  if (errors.length > 0) throw new Error(`${file}: ${errors[0].message}`)
  return nodesUnder(program).map(({ node }) => node)
}

/** Puts each edit's `text` in the place of its range. They must not overlap. */
export function applyEdits(text, edits) {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((all, edit) => all.slice(0, edit.start) + edit.text + all.slice(edit.end), text)
}
