// Storybook's own readers cannot follow Omit, Pick or mapped types without the compiler API of TypeScript 6 and earlier.
import {
  API,
  SignatureKind,
  SymbolFlags,
  type Checker,
  type Project,
  type Symbol as TypeSymbol,
  type Type,
} from 'typescript/sync'
import type { Plugin } from 'vite'

/** A component that passes on more of another library's props than this, as `<Game>` does to the DOM, lists none of them. */
const MAX_FOREIGN_PROPS = 20
const COLOR_TYPES = ['ColorRepresentation', 'Tint']

interface PropDoc {
  name: string
  required: boolean
  description: string
  defaultValue?: { value: string }
  type: { name: string; raw?: string; value?: { value: string }[] }
}

/** Moves a comment's closing "Default 60." to the table's own column. One that goes on to explain stays as well. */
function splitDefault(comment: string): Pick<PropDoc, 'description' | 'defaultValue'> {
  const match = /\s*Default:? (?:`([^`]+)`|([^\s,]+?))(\.$|[,.] )/.exec(comment)
  if (!match) return { description: comment }
  const [, code, word, ending] = match
  return {
    description: ending === '.' ? comment.slice(0, match.index) : comment,
    defaultValue: { value: code ?? word },
  }
}

function describeType(checker: Checker, declared: Type): PropDoc['type'] {
  const type = checker.getNonNullableType(declared)
  const name = checker.typeToString(type)
  // Storybook offers a colour picker only for a string.
  if (COLOR_TYPES.includes(name)) return { name: 'string' }
  const members = type.isUnionType() ? type.getTypes() : []
  if (members.length === 0 || !members.every((member) => member.isStringLiteralType())) return { name }
  // Storybook offers a choice for an enum.
  const value = members.map((member) => ({ value: checker.typeToString(member) }))
  return { name: 'enum', raw: value.map((member) => member.value).join(' | '), value }
}

function describeProps(checker: Checker, props: Type): Record<string, PropDoc> {
  const all = checker.getPropertiesOfType(props)
  const own = all.filter(({ declarations }) => declarations.some(({ path }) => !path.includes('/node_modules/')))
  const shown = all.length - own.length > MAX_FOREIGN_PROPS ? own : [...new Set([...own, ...all])]
  const describe = (prop: TypeSymbol): PropDoc => ({
    name: prop.name,
    required: !(prop.flags & SymbolFlags.Optional),
    ...splitDefault(prop.getDocumentationComment(checker)),
    type: describeType(checker, checker.getTypeOfSymbol(prop)),
  })
  return Object.fromEntries(shown.map((prop) => [prop.name, describe(prop)]))
}

/** Attaches each component's comment and props to it, where Storybook's docs pages and controls look for them. */
export function docgen(): Plugin {
  let api: API | undefined
  let project: Project | undefined
  const close = (): void => {
    api?.close()
    api = project = undefined
  }
  return {
    name: 'footlight:docgen',
    enforce: 'pre',
    watchChange: close,
    buildEnd: close,
    transform: {
      filter: { id: { include: /\/components\/[^?]+\.tsx?$/, exclude: /\/node_modules\// } },
      handler(code, file) {
        api ??= new API()
        // Each snapshot reads and checks the project anew.
        if (!project?.program.getSourceFile(file))
          project = api.createSnapshot({ openFiles: [file] }).getDefaultProjectForFile(file)
        const source = project?.program.getSourceFile(file)
        const module = source && project?.checker.getSymbolAtLocation(source)
        if (!project || !module) return null
        const { checker } = project
        const lines = checker.getExportsOfModule(module).flatMap((component) => {
          if (!/^[A-Z]/.test(component.name) || !component.valueDeclaration) return []
          const [signature] = checker.getSignaturesOfType(checker.getTypeOfSymbol(component), SignatureKind.Call)
          if (!signature) return []
          const info = {
            displayName: component.name,
            description: component.getDocumentationComment(checker),
            props: describeProps(checker, checker.getParameterType(signature, 0)),
          }
          return `Object.assign(${component.name}, { __docgenInfo: ${JSON.stringify(info)} });`
        })
        return { code: `${code}\n;${lines.join('\n')}`, map: null }
      },
    },
  }
}
