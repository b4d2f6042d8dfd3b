import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { root, runBin } from '../run.js'
import { nodesOf, nodesUnder } from '../shrink/syntax.js'

const ALL = '*'

/** The keys of every type that the entries in a folder of declarations lead to, however many steps away. */
export function keysOfTypes(folder) {
  const keys = new Set()
  const programs = new Map()
  const reached = new Set()

  function follow(file, { value }, name) {
    if (value.startsWith('.')) reach(join(dirname(file), value).replace(/\.[jt]sx?$/, '.d.ts'), name)
  }

  function read(file, declaration) {
    for (const { node, parent } of nodesUnder(declaration, ({ accessibility }) => accessibility !== 'private')) {
      if (node.type === 'TSImportType') follow(file, node.source, node.qualifier?.name ?? ALL)
      if (parent?.key === node) keys.add(node.name ?? node.value)
      else if (node.type === 'Identifier') reach(file, node.name)
    }
  }

  function reach(file, name) {
    if (reached.has(`${file} ${name}`)) return
    reached.add(`${file} ${name}`)
    if (!programs.has(file)) programs.set(file, nodesOf(file, readFileSync(file, 'utf8'))[0])
    for (const statement of programs.get(file).body) {
      const { type, source, specifiers = [] } = statement
      if (type === 'ExportAllDeclaration') follow(file, source, name)
      for (const { local, imported, exported } of specifiers) {
        if (!exported && local.name === name) follow(file, source, imported?.name ?? ALL)
        if (!exported || (name !== ALL && exported.name !== name)) continue
        if (source) follow(file, source, local.name)
        else reach(file, local.name)
      }
      const declaration = statement.declaration ?? statement
      const isNamed = (declaration.declarations ?? [declaration]).some(({ id }) => id?.name === name)
      // What is added to another module's types is public with no export.
      const isOffered = name === ALL ? statement.declaration : type === 'TSModuleDeclaration'
      if (isNamed || isOffered) read(file, declaration)
    }
  }

  for (const entry of readdirSync(join(folder, 'entries'))) reach(join(folder, 'entries', entry), ALL)
  return keys
}

/** These pages are about the engine's insides. */
const FOR_CONTRIBUTORS = ['architecture.md', 'contributing.md']

/** The words that the manual puts after a dot or sets as code, since it may offer a member that no type has. */
function wordsOfManual() {
  const pages = readdirSync(join(root, 'docs')).filter(
    (name) => name.endsWith('.md') && !FOR_CONTRIBUTORS.includes(name),
  )
  const text = ['../README.md', ...pages].map((page) => readFileSync(join(root, 'docs', page), 'utf8')).join('\n')
  return text.match(/(?<=[.`])\w+/g)
}

/** The name of every member that the published types or the manual show to a game. */
export function publicNames() {
  const folder = mkdtempSync(join(tmpdir(), 'footlight-'))
  try {
    const options = ['-p', 'tsconfig.build.json', '--outDir', folder, '--emitDeclarationOnly', '--noCheck']
    if (!runBin('typescript', options, { command: 'tsc' })) throw new Error('The types did not compile.')
    return new Set([...keysOfTypes(folder), ...wordsOfManual()])
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
