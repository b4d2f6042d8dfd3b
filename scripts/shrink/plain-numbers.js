import { parse } from './syntax.js'

const isNumber = (node) =>
  node?.type === 'UnaryExpression' && node.operator === '-' ? isNumber(node.argument) : typeof node?.value === 'number'

/** The constants at the top of a script that are a number and nothing more, each with its text. */
export function numbersOf(script, program = parse('script.js', script)[0].node) {
  const declarators = program.body
    .map((statement) => statement.declaration ?? statement)
    .flatMap(({ kind, declarations }) => (kind === 'const' ? declarations : []))
    .filter(({ id, init }) => id.name && isNumber(init))
  return new Map(declarators.map(({ id, init }) => [id.name, script.slice(init.start, init.end)]))
}

function importedNumbers({ body }, numbersFrom) {
  return body
    .filter(({ type }) => type === 'ImportDeclaration')
    .flatMap(({ source, specifiers }) =>
      specifiers.map(({ local, imported }) => [local.name, numbersFrom(source.value)?.get(imported?.name)]),
    )
    .filter(([, text]) => text !== undefined)
}

const namesMember = ({ node, parent }) => !parent.computed && (parent.property === node || parent.key === node)
const isListed = ({ parent }) => /^(Import|Export)Specifier$/.test(parent.type)

/**
 * Puts each constant number where it is used. A bundler keeps a variable for it, and one for each that chunks share.
 * `numbersFrom` gives the numbers that an import's source has.
 */
export function plainNumbers(script, numbersFrom) {
  const places = parse('script.js', script)
  const program = places[0].node
  const own = numbersOf(script, program)
  const numbers = new Map([...own, ...importedNumbers(program, numbersFrom)])
  const patterns = new Set(
    places.flatMap(({ node }) =>
      node.type === 'ObjectPattern' ? node.properties : node.type === 'ArrayPattern' ? node : [],
    ),
  )
  const binds = ({ node, parent }) =>
    parent.id === node ||
    parent.param === node ||
    parent.params?.includes(node) ||
    patterns.has(parent) ||
    parent.type === 'RestElement' ||
    (parent.type === 'AssignmentPattern' && parent.left === node)
  const mentions = places.filter(
    (place) => place.node.type === 'Identifier' && numbers.has(place.node.name) && !namesMember(place),
  )
  const bound = mentions.filter(binds).map(({ node }) => node.name)
  // A name that is declared again, further in, is not always the number.
  const isHidden = (name) => bound.filter((each) => each === name).length > Number(own.has(name))
  return mentions
    .filter((place) => !binds(place) && !isListed(place) && !isHidden(place.node.name))
    .map(({ node: { start, end, name }, parent }) => ({
      start,
      end,
      text: `${parent.shorthand ? `${name}: ` : ''}(${numbers.get(name)} /* ${name} */)`,
    }))
}
