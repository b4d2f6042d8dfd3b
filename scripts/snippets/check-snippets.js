import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { parseSync } from 'oxc-parser'
import { binOf, root } from '../run.js'
import { readSnippets } from './read-snippets.js'

/** From the folder of the generated modules to the project's root. */
const UP = '../..'
/** Where a fragment's free names come from. The first to export a name gives it. */
const SOURCES = [
  ['scripts/snippets/prelude.ts', `${UP}/scripts/snippets/prelude.js`],
  ['entries/index.ts', 'footlight'],
  ...['core', 'physics', 'navmesh', 'editor', 'testing', 'playwright'].map((name) => [
    `entries/${name}.ts`,
    `footlight/${name}`,
  ]),
]

const read = (path) => readFileSync(join(root, path), 'utf8')
const stem = (path) => path.replace(/\.[jt]sx?$/, '')

/** README.md and the pages under docs/, as `{ path: text }`. */
export function readManual() {
  const pages = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'))
  return Object.fromEntries(['README.md', ...pages.map((name) => `docs/${name}`)].map((path) => [path, read(path)]))
}

function readOffers() {
  const offers = new Map()
  for (const [path, from] of SOURCES) {
    for (const { entries } of parseSync(path, read(path)).module.staticExports) {
      for (const { exportName } of entries) if (!offers.has(exportName.name)) offers.set(exportName.name, from)
    }
  }
  return offers
}

/** The names that a statement, or a part of one, binds. */
function bound(node) {
  if (!node) return []
  if (node.type === 'Identifier') return [node.name]
  const one = node.declaration ?? node.id ?? node.local ?? node.argument ?? node.left ?? (node.key && node.value)
  return (one ? [one] : (node.declarations ?? node.specifiers ?? node.properties ?? node.elements ?? [])).flatMap(bound)
}

/** The imports go last, so that no line moves. */
function completeFragment({ code, jsx }, offers) {
  // Elements that are listed one under another are statements of their own.
  const statements = jsx ? code.replace(/^<(?=[\w>])/gm, ';<') : code
  const own = new Set(parseSync(jsx ? 'a.tsx' : 'a.ts', statements).program.body.flatMap(bound))
  const free = [...new Set(code.match(/[\w$]+/g))].filter((name) => offers.has(name) && !own.has(name))
  return [statements, ...free.map((name) => `import { ${name} } from '${offers.get(name)}'`)].join('\n')
}

/** A relative import means the page's latest block of that name, or else its next, or else the starter game's file or our own. */
function resolveImport(specifier, snippet, snippets) {
  const path = posix.join(snippet.file ? posix.dirname(snippet.file) : 'src', specifier)
  const named = snippets.filter(({ page, file }) => page === snippet.page && file && stem(file) === stem(path))
  const found = named.findLast(({ line }) => line < snippet.line) ?? named[0]
  if (found) return `./${snippets.indexOf(found)}.js`
  const isStarter = ['ts', 'tsx'].some((type) => existsSync(join(root, 'template', `${stem(path)}.${type}`)))
  return posix.join(UP, isStarter ? 'template' : '', path)
}

function writeModules(folder, snippets) {
  const offers = readOffers()
  for (const [index, snippet] of snippets.entries()) {
    const code = snippet.code.replace(
      /(\b(?:from |import |import\()['"])(\.\.?\/[^'"]+)/g,
      (_, before, specifier) => before + resolveImport(specifier, snippet, snippets),
    )
    const whole = snippet.file ? code : completeFragment({ ...snippet, code }, offers)
    writeFileSync(join(folder, `${index}.${snippet.jsx ? 'tsx' : 'ts'}`), `${whole}\nexport {}\n`)
  }
  const config = { extends: `${UP}/tsconfig.json`, compilerOptions: { verbatimModuleSyntax: false }, include: ['.'] }
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config))
}

/** Compiles every ts and tsx block of `{ path: text }` in one run of tsc. Returns the errors, as `page:line: message`. */
export function checkSnippets(pages) {
  const snippets = Object.entries(pages).flatMap(([page, text]) => readSnippets(page, text))
  // Inside the project, so that packages resolve.
  mkdirSync(join(root, '.cache'), { recursive: true })
  const folder = mkdtempSync(join(root, '.cache', 'snippets-'))
  try {
    writeModules(folder, snippets)
    const tsc = [binOf('typescript', 'tsc'), '--pretty', 'false']
    const { status, stdout, stderr } = spawnSync(process.execPath, tsc, { cwd: folder, encoding: 'utf8' })
    if (status === 0) return []
    const errors = (stdout.trim() || `tsc failed. ${stderr}`).split(/\r?\n(?=\S)/)
    return errors.map((error) =>
      error.replace(/^(\d+)\.tsx?\((\d+),\d+\)/, (_, index, line) => {
        const snippet = snippets[index]
        return `${snippet.page}:${snippet.line + Number(line) - 1}`
      }),
    )
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
