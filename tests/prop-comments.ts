import { resolve } from 'node:path'
import { API, SignatureKind, type Checker, type Symbol as TypeSymbol, type Type } from 'typescript/sync'
import type { ComponentDescription, Fields, PropDescription } from '../src/contracts/descriptions.js'
import { BUILT_IN } from '../src/level/descriptions/built-in.js'
import { attributesOf } from '../src/level/write-props.js'
import { isAngle, optionOf, optionsOf } from '../src/level/xml/values.js'

type Help = Pick<PropDescription, 'about' | 'default'>

const ENTRIES = ['index', 'navmesh', 'physics'].map((name) => resolve(`entries/${name}.ts`))

const LITERAL = /Default (?:`([^`]+)`|(\d?π\/\d|-?\d[\d,]*(?:\.\d+)?|"?\w+"?))(\.$|[,.;] )/

/** The default that a comment gives, if it is a value that the prop takes. */
function defaultIn(written: string, description: PropDescription): unknown {
  const [times, over] = written.split('π/')
  if (over) return (Number(times || 1) * Math.PI) / Number(over)
  const isWord = /^[a-z]/i.test(written) && written !== 'true' && written !== 'false'
  const value: unknown = isWord ? written : JSON.parse(written.replace(/^(\d+),(\d{3})$/, '$1$2'))
  try {
    attributesOf('value', { value }, { value: description })
    return value
  } catch {
    return undefined
  }
}

function helpOf(comment: string, description: PropDescription): Help {
  const match = LITERAL.exec(comment)
  // A bare word for a name or a list is prose, as in "Default none".
  const isProse =
    match?.[2] &&
    /^[a-z]/.test(match[2]) &&
    ['text', 'path', 'list'].some((kind) => optionsOf(description).some((option) => option.kind === kind))
  const value =
    match && !(isProse && !/^(true|false)$/.test(match[2])) ? defaultIn(match[1] ?? match[2], description) : undefined
  let about = value !== undefined && match![3] === '.' ? comment.slice(0, match!.index).trim() : comment
  // The panel shows degrees, as a file does.
  if (description.kind === 'rotation' || ('unit' in description && isAngle(description)) || description.when)
    about = about
      .replace(/, up to [\dπ./]*[\dπ]/g, '')
      .replaceAll('radians', 'degrees')
      .replace('π', '180')
  return { about, default: value }
}

const commentOf = (symbol: TypeSymbol, checker: Checker): string =>
  symbol.getDocumentationComment(checker).replaceAll(/\s+/g, ' ')

function gather(checker: Checker, type: Type, fields: Fields, path: string, into: Record<string, Help>): void {
  const props = (type.isUnionType() ? type.getTypes() : [type])
    .flatMap((each) => checker.getPropertiesOfType(each))
    .filter(({ declarations }) => declarations.some((each) => !each.path.includes('/node_modules/')))
  for (const [key, field] of Object.entries(fields)) {
    const symbol = props.find(({ name }) => name === key)
    if (!symbol) continue
    const name = `${path}.${key}`
    into[name] = helpOf(commentOf(symbol, checker), field)
    const object = optionOf(field, 'object')
    if (object) gather(checker, checker.getNonNullableType(checker.getTypeOfSymbol(symbol)), object.fields, name, into)
  }
}

/** From the doc comment of each built-in component and of each prop that a file can hold, by names such as `Actor.body.mass`. */
export function helpInComments(): Record<string, Help> {
  const api = new API()
  try {
    const { checker, program } = api.createSnapshot({ openFiles: ENTRIES }).getDefaultProjectForFile(ENTRIES[0])!
    const exported = ENTRIES.flatMap((file) =>
      checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!),
    )
    const help: Record<string, Help> = {}
    for (const [name, { props }] of Object.entries<ComponentDescription>(BUILT_IN)) {
      const component = checker.getAliasedSymbol(exported.find((each) => each.name === name)!)
      help[name] = { about: commentOf(component, checker) }
      const [signature] = checker.getSignaturesOfType(checker.getTypeOfSymbol(component), SignatureKind.Call)
      gather(checker, checker.getParameterType(signature, 0), props, name, help)
    }
    return help
  } finally {
    api.close()
  }
}

/** The text of editor/panels/built-in-help.ts. What a component shares with `<Actor>` is there once. */
export function helpModule(help: Record<string, Help>): string {
  const lines = Object.entries(help)
    .filter(([name, each]) => {
      const shared = name.replace(/^\w+\./, 'Actor.')
      return shared === name || JSON.stringify(each) !== JSON.stringify(help[shared])
    })
    .map(([name, each]) => `  ${JSON.stringify(name)}: ${JSON.stringify(each)},\n`)
  return `// Made from the components' doc comments by \`npx vitest run tests/editor-help --update\`.
export const BUILT_IN_HELP: Readonly<Record<string, { about: string; default?: unknown }>> = {
${lines.join('')}}
`
}
