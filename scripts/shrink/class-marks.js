import { isClass, nodesOf } from './syntax.js'

/** Each class of a script, with the name of its base: `null` for a library's, and '' for one that cannot be told. */
function classesOf(script) {
  const nodes = nodesOf('script.js', script)
  const imports = nodes
    .filter(({ type }) => type === 'ImportDeclaration')
    .flatMap(({ source, specifiers }) =>
      specifiers.map(({ local, imported }) => [local.name, source.value.startsWith('.') ? imported?.name : null]),
    )
  const bases = new Map([...nodes.filter(isClass).map(({ id }) => [id?.name, id?.name]), ...imports])
  const baseOf = ({ name }) => (bases.get(name) === null ? null : (bases.get(name) ?? ''))
  return nodes
    .filter(isClass)
    .map(({ id, superClass }) => ({ name: id?.name, base: superClass ? baseOf(superClass) : undefined }))
}

/**
 * Says what goes before the letters of a class's private members, or undefined if they must keep their names.
 * It is one `$` more than for any class above it, so that the two stay apart. A bare letter is smaller, but would be
 * overwritten by a game that keeps its own `t` or `i` on an actor, so that is for a lone class that is not in `exported`.
 */
export function classMarks(scripts, exported) {
  const classes = scripts.filter((script) => /\bclass\b/.test(script)).flatMap(classesOf)
  const named = (name) => classes.filter((each) => each.name === name)
  function depthOf(name, below = []) {
    if (named(name).length === 0 || below.includes(name)) return Infinity
    return Math.max(
      ...named(name).map(({ base }) => (typeof base === 'string' ? 1 + depthOf(base, [...below, name]) : 1)),
    )
  }
  const isLone = (name) =>
    named(name).every(({ base }) => base === undefined) && !classes.some(({ base }) => base === name)
  return (name) => {
    if (isLone(name) && !exported.has(name)) return ''
    return depthOf(name) < Infinity ? '$'.repeat(depthOf(name)) : undefined
  }
}
