import { isClass, nodesOf, nodesUnder } from './syntax.js'

/** Every class starts from the same letter, which is what gzip gains by. */
const LETTERS = Array.from('etnioslcfdpmhEFGHIJKLMNOPQ')

const isThis = (node) => node?.type === 'ThisExpression'
const isMember = (node) => node?.type === 'MethodDefinition' || node?.type === 'PropertyDefinition'
const unpacksThis = (node) => node?.type === 'VariableDeclarator' && isThis(node.init)

/** The private members of each class's instances. */
function privateMembers(file, source) {
  const membersOf = ({ body }) =>
    body.body
      .flatMap((member) => (member.kind === 'constructor' ? member.value.params : member))
      .filter((member) => member.accessibility === 'private' && !member.declare && !member.static && !member.computed)
      .map(({ key, parameter }) => (key ?? parameter.left ?? parameter).name)
  const classes = nodesOf(file, source).filter(({ type }) => type === 'ClassDeclaration')
  return new Map(classes.map((each) => [each.id.name, [...new Set(membersOf(each))]]))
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
    if (isMember(node)) uses.set(node.key, (short) => `${short} /* ${node.key.name} */`)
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

function editsFor(declaration, members, mark) {
  const nodes = nodesUnder(declaration.body)
  if (mark === undefined || reflects(nodes)) return []
  const uses = ownUses(declaration)
  const named = nodes.flatMap(({ node }) => {
    const key = node.property ?? node.key
    return key && (!node.computed || key.type === 'Literal') ? key : []
  })
  const nameOf = ({ name, value }) => name ?? value
  // `other.count` may be another instance's field, or anything else.
  const doubtful = new Set(named.filter((node) => !uses.has(node)).map(nameOf))
  const free = LETTERS.map((letter) => mark + letter).filter((short) => !named.some((node) => nameOf(node) === short))
  const renamed = members.filter((name) => !doubtful.has(name)).slice(0, free.length)
  return [...uses]
    .filter(([{ type, name }]) => type === 'Identifier' && renamed.includes(name))
    .map(([{ start, end, name }, write]) => ({ start, end, name, text: write(free[renamed.indexOf(name)]) }))
}

/**
 * Gives private members short names in the script that was compiled from `source`, which an app's minifier cannot do.
 * `#fields` would be as small, but an app built for older browsers turns those into WeakMaps. `markOf` is from `classMarks`.
 */
export function shortPrivates(script, source, file, markOf) {
  const members = privateMembers(file, source)
  const classes = nodesOf('script.js', script).filter((node) => isClass(node) && members.has(node.id?.name))
  return classes.flatMap((each) => editsFor(each, members.get(each.id.name), markOf(each.id.name)))
}
