import { SyntaxKind } from 'typescript/ast'

const kinds = (names) => new Set(names.split(' ').map((name) => SyntaxKind[name]))
const MEMBERS = kinds('PropertyDeclaration MethodDeclaration GetAccessor SetAccessor Parameter')
const SIGNATURES = kinds('PropertySignature MethodSignature')
const TEXTS = kinds('StringLiteral NoSubstitutionTemplateLiteral TemplateHead TemplateMiddle TemplateTail')
/** A string in one of these is no name of a member at run time. */
const INERT = kinds('LiteralType ImportDeclaration ExportDeclaration')

/** Words of a string that may name a member: the whole of it, what follows a dot, and what prose would not hold. */
const wordsIn = (text) => [text, ...(text.match(/(?<=\.)[\w$]+|\b[a-z]+[A-Z]\w*/g) ?? [])]

function roleOf(node) {
  const { parent } = node
  if (parent.kind === SyntaxKind.BindingElement) {
    const isKey = parent.parent.kind === SyntaxKind.ObjectBindingPattern && !parent.dotDotDotToken
    return isKey && node === (parent.propertyName ?? parent.name) ? 'unpacked' : undefined
  }
  if (parent.name !== node) return undefined
  if (parent.kind === SyntaxKind.PropertyAccessExpression) return 'read'
  if (parent.kind === SyntaxKind.JsxAttribute || parent.parent?.kind === SyntaxKind.ObjectLiteralExpression)
    return 'key'
  if (parent.kind === SyntaxKind.Parameter && !parent.modifiers?.length) return undefined
  if (MEMBERS.has(parent.kind)) return parent.parent.kind === SyntaxKind.InterfaceDeclaration ? 'signature' : 'member'
  return SIGNATURES.has(parent.kind) ? 'signature' : undefined
}

/** Every place where these files name a member, by its name. Each has a `role` and the `node`. */
export function usesIn(files) {
  const uses = new Map()
  const add = (name, use) => (uses.get(name) ?? uses.set(name, []).get(name)).push(use)
  function visit(node) {
    const role = node.kind === SyntaxKind.Identifier && roleOf(node)
    if (role) add(node.text, { role, node })
    if (TEXTS.has(node.kind) && !INERT.has(node.parent.kind))
      for (const word of wordsIn(node.text)) add(word, { role: 'string', node })
    node.forEachChild(visit)
  }
  files.forEach(visit)
  return uses
}

/** The declarations that the type checker finds for a member that is read, unpacked or given a value by a key. */
export function declarationsOf({ role, node }, checker) {
  if (role === 'read') return checker.getSymbolAtLocation(node)?.declarations ?? []
  const holder = node.parent.parent
  const type = role === 'key' ? checker.getContextualType(holder) : checker.getTypeAtLocation(holder)
  if (!type) return []
  const options = type.isUnionType() ? type.getTypes() : [type]
  return options.flatMap((option) => checker.getPropertyOfType(option, node.text)?.declarations ?? [])
}
