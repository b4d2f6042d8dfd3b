import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { aliases } from '../scripts/aliases.ts'
import { compile } from '../scripts/compile.js'
import { LAYERS } from '../scripts/import-rules.js'
import { root } from '../scripts/run.js'
import { listedNames, shortMembers } from '../scripts/shrink/short-members.js'
import { applyEdits } from '../scripts/shrink/syntax.js'

// Inside the project, so that its dependencies resolve.
mkdirSync(join(root, '.cache'), { recursive: true })
const folder = mkdtempSync(join(root, '.cache', 'shrunk-'))
process.once('exit', () => rmSync(folder, { recursive: true, force: true }))
if (!compile(folder, ['--noCheck', '--declaration', 'false'])) throw new Error('The package did not compile.')

const shortNames = listedNames()
// Vitest's own `expect.poll`.
shortNames.delete('poll')
const topOf = (file) => relative(root, file).split(/[\\/]/)[0]

const published = {
  name: 'published scripts',
  enforce: 'pre',
  async resolveId(name, importer) {
    const found = await this.resolve(name, importer)
    if (!found || !LAYERS.includes(topOf(found.id))) return found
    return join(folder, relative(root, found.id).replace(/\.tsx?$/, '.js'))
  },
  // Tests name internal members, as a game cannot. The example game is left as it is.
  transform: (code, file) =>
    topOf(file) === 'tests' && /\.tsx?$/.test(file) ? applyEdits(code, shortMembers(code, shortNames, file)) : null,
}

/** Runs unit tests on the scripts as they are published. One that reads a private member cannot pass so. */
export default {
  root,
  plugins: [published],
  resolve: { alias: aliases },
  test: { include: ['tests/*.test.{ts,tsx}'], testTimeout: 60_000 },
}
