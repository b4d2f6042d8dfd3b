import { applyEdits, nodesOf, nodesUnder } from './syntax.js'

/**
 * Every class starts from the same name, which is what gzip gains by. A bare letter would be overwritten by a game that
 * keeps its own `t` or `i` on an actor.
 */
const SHORT_NAMES = Array.from('etnioslcfdpmhEFGHIJKLMNOPQ', (letter) => `$${letter}`)

const isClass = ({ type }) => type === 'ClassDeclaration' || type === 'ClassExpression'
const isThis = (node) => node?.type === 'ThisExpression'
const isMember = (node) => node?.type === 'MethodDefinition' || node?.type === 'PropertyDefinition'
const unpacksThis = (node) => node?.type === 'VariableDeclarator' && isThis(node.init)

/** The private fields of each class that has no base in the package, whose short names it could clash with. */
function privateFields(file, source) {
  const nodes = nodesOf(file, source)
  const foreign = nodes
    .filter(({ type, source: from }) => type === 'ImportDeclaration' && !from.value.startsWith('.'))
    .flatMap(({ specifiers }) => specifiers.map(({ local }) => local.name))
  const fieldsOf = ({ body }) =>
    body.body
      .flatMap((member) => (member.kind === 'constructor' ? member.value.params : member))
      .filter(({ type }) => type === 'PropertyDefinition' || type === 'TSParameterProperty')
      // One that holds a function lends it its name in a stack trace.
      .filter((field) => field.accessibility === 'private' && !field.declare && !field.value?.params)
      .map(({ key, parameter }) => (key ?? parameter.left ?? parameter).name)
  const classes = nodes.filter(({ type }) => type === 'ClassDeclaration')
  const roots = classes.filter(({ superClass }) => !superClass || foreign.includes(superClass.name))
  return new Map(roots.map((each) => [each.id.name, fieldsOf(each)]))
}

/** The places where a class names a member of its own instance, each with the text that would rename it. */
function ownUses({ body }) {
  const sharesThis = (node, parent) =>
    !isClass(node) &&
    !node.static &&
    node.type !== 'StaticBlock' &&
    node.type !== 'FunctionDeclaration' &&
    (node.type !== 'FunctionExpression' || isMember(parent))
  const uses = new Map()
  for (const { node } of nodesUnder(body, sharesThis)) {
    if (node.type === 'PropertyDefinition') uses.set(node.key, (short) => `${short} /* ${node.key.name} */`)
    if (node.type === 'MemberExpression' && isThis(node.object)) uses.set(node.property, (short) => short)
    if (!unpacksThis(node)) continue
    for (const { key, shorthand } of node.id.properties ?? []) {
      uses.set(key, (short) => (shorthand ? `${short}: ${key.name}` : short))
    }
  }
  return uses
}

/** Whether a class may reach its fields by names that its text does not show. */
function reflects(nodes) {
  return nodes.some(({ node, parent }) => {
    if (!isThis(node)) return false
    if (parent.type === 'CallExpression') return /^(Object|Reflect|JSON)$/.test(parent.callee.object?.name)
    if (parent.type === 'MemberExpression') return parent.computed
    if (unpacksThis(parent)) return !parent.id.properties?.every(({ key, computed }) => key && !computed)
    return parent.type === 'SpreadElement' || parent.type === 'ForInStatement' || parent.operator === 'in'
  })
}

function editsFor(declaration, fields) {
  const nodes = nodesUnder(declaration.body)
  if (reflects(nodes)) return []
  const uses = ownUses(declaration)
  const named = nodes.flatMap(({ node }) => {
    const key = node.property ?? node.key
    return key && (!node.computed || key.type === 'Literal') ? key : []
  })
  const nameOf = ({ name, value }) => name ?? value
  // `other.count` may be another instance's field, or anything else.
  const doubtful = new Set(named.filter((node) => !uses.has(node)).map(nameOf))
  const free = SHORT_NAMES.filter((short) => !named.some((node) => nameOf(node) === short))
  const renamed = fields.filter((name) => !doubtful.has(name)).slice(0, free.length)
  return [...uses]
    .filter(([{ type, name }]) => type === 'Identifier' && renamed.includes(name))
    .map(([{ start, end, name }, write]) => ({ start, end, text: write(free[renamed.indexOf(name)]) }))
}

/**
 * Gives private fields short names in the script that was compiled from `source`, which an app's minifier cannot do.
 * Methods keep theirs, for stack traces. `#fields` would be as small, but an app built for older browsers turns those into WeakMaps.
 */
export function shortFields(script, source, file) {
  const fields = privateFields(file, source)
  const classes = nodesOf('script.js', script).filter((node) => isClass(node) && fields.has(node.id?.name))
  return applyEdits(
    script,
    classes.flatMap((each) => editsFor(each, fields.get(each.id.name))),
  )
}
