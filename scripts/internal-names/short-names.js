import { isClass, nodesOf, nodesUnder } from '../shrink/syntax.js'

const COMMON = Array.from('etnrioasclufdpmh')
const pairs = (firsts) => Array.from(firsts).flatMap((first) => COMMON.map((second) => first + second))
const memberNames = (nodes) => nodes.map(({ property, key }) => (property ?? key)?.name)

/**
 * Gives each name two letters that are no member in `sources` or in `foreign`. Small letters compress best, but a game may
 * keep its own `hp` or `st` on an actor, so a name that a class with a base has or uses on itself starts with a capital.
 */
export function chooseShortNames(names, sources, foreign) {
  const nodes = [...sources].flatMap(([path, text]) => nodesOf(path, text))
  const taken = new Set([...memberNames(nodes), ...foreign])
  const isOwn = ({ node, parent }) => parent?.type === 'ClassBody' || node.object?.type === 'ThisExpression'
  const derived = nodes.filter((node) => isClass(node) && node.superClass)
  const exposed = new Set(
    memberNames(derived.flatMap(({ body }) => nodesUnder(body).filter(isOwn)).map(({ node }) => node)),
  )
  const [small, capital] = [COMMON, 'ETSCDOAMPFIL'].map((firsts) => pairs(firsts).filter((pair) => !taken.has(pair)))
  const next = (name) => (exposed.has(name) ? undefined : small.shift()) ?? capital.shift()
  const chosen = names.map((name) => [name, next(name)])
  if (chosen.some(([, short]) => !short))
    throw new Error('The short names have run out. Add letters in short-names.js.')
  return Object.fromEntries(chosen)
}
