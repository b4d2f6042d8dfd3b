// Rewrites the list of members that the build shortens: those of a lit box's download that no one else can know.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'vite'
import { compile } from './compile.js'
import { readSources } from './import-rules.js'
import { objectionsInFootlight } from './internal-names/footlight.js'
import { foreignNames } from './internal-names/foreign-names.js'
import { chooseShortNames } from './internal-names/short-names.js'
import { root } from './run.js'
import { LIST } from './shrink/short-members.js'
import { nodesOf } from './shrink/syntax.js'

const SHORTEST = 3

/** The package's own code in the first chunk of a lit box, with no name from the list shortened. */
async function litBox(folder) {
  if (!compile(folder, ['--noCheck', '--declaration', 'false'], new Map())) process.exit(1)
  const input = join(folder, 'box.js')
  writeFileSync(input, `export { Actor, Game, Light } from './entries/index.js'`)
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, rolldownOptions: { input, external: /^[\w@]/, preserveEntrySignatures: 'allow-extension' } },
  })
  return output.find(({ isEntry }) => isEntry).code
}

// Inside the project, whose package.json says that its modules have no side effects.
mkdirSync(join(root, '.cache'), { recursive: true })
const folder = mkdtempSync(join(root, '.cache', 'names-'))
const code = await litBox(folder).finally(() => rmSync(folder, { recursive: true }))
const members = nodesOf('box.js', code).flatMap(({ property, key }) => (property ?? key)?.name ?? [])
const candidates = [...new Set(members)]
  .filter((name) => name.length >= SHORTEST && !name.startsWith('$'))
  .toSorted((a, b) => (a < b ? -1 : 1))
const objections = objectionsInFootlight(candidates)
const names = candidates.filter((name) => !objections.has(name))
writeFileSync(LIST, `${JSON.stringify(chooseShortNames(names, readSources(root), foreignNames([])), null, 2)}\n`)
if (process.argv.includes('--why')) for (const [name, objection] of objections) console.log(`${name}: ${objection}`)
