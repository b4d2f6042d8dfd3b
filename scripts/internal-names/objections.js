import { relative, sep } from 'node:path'
import { API } from 'typescript/sync'
import { foreignNames } from './foreign-names.js'
import { declarationsOf, usesIn } from './uses.js'

/**
 * Says, of each name that cannot be changed throughout a project with no one the wiser, why not. `shown` are its public
 * names. `inMemory` picks the files whose interfaces describe only objects that are never stored and are no library's.
 */
export function objectionsTo(candidates, { folder, config, shown, inMemory }) {
  const api = new API({ cwd: folder })
  try {
    const { program, checker } = api.createSnapshot({ openProjects: [config] }).getProjects()[0]
    const pathOf = (name) => relative(folder, name).replaceAll(sep, '/')
    const isOurs = (name) => !/^\.\.|node_modules/.test(pathOf(name))
    const names = program.getSourceFileNames()
    const uses = usesIn(names.filter(isOurs).map((name) => program.getSourceFile(name)))
    const foreign = foreignNames(names.filter((name) => /\/lib\.[\w.]+\.d\.ts$/.test(name)))
    const fileOf = (node) => pathOf(node.getSourceFile().fileName)
    const declares = ({ role }) => role === 'member' || role === 'signature'

    function objectionTo(name) {
      const all = uses.get(name) ?? []
      if (shown.has(name)) return 'a game is shown it'
      if (foreign.has(name)) return 'three, r3f, React or the DOM has a member of that name'
      if (all.length === 0) return undefined
      const quoted = all.find(({ role }) => role === 'string')
      if (quoted) return `${fileOf(quoted.node)} has it in a string`
      const described = all.find(({ role, node }) => role === 'signature' && !inMemory(fileOf(node)))
      if (described) return `${fileOf(described.node)} may describe stored or foreign data with it`
      if (!all.some(({ role }) => role === 'member' || role === 'key')) return 'no class or object here has it'
      const own = new Set(all.filter(declares).map(({ node }) => node.parent))
      const isOwn = (found) => found.length > 0 && found.every((each) => isOurs(each.path) && own.has(each.resolve()))
      const stray = all.find((use) => !declares(use) && !isOwn(declarationsOf(use, checker)))
      return stray && `${fileOf(stray.node)} uses it on an object whose type does not declare it here`
    }

    return new Map(candidates.map((name) => [name, objectionTo(name)]).filter(([, objection]) => objection))
  } finally {
    api.close()
  }
}
