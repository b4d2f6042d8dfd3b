import { basename, resolve } from 'node:path'
import type { Command } from './command.js'
import { gameFiles } from './create/game-files.js'
import { writeFolder } from './create/write-folder.js'
import { sentenceOf } from './files.js'
import { section, table } from './terminal.js'

const STEPS = [
  ['npm install'],
  ['npm start', 'Play it'],
  ['npm test', 'Check its types, its gameplay and its screenshot'],
  ['npm run storybook', 'See its story'],
]

/** A path as a shell takes it. */
function quoted(path: string): string {
  const safe = path.replace(/^-/, './-')
  if (/^[\w./:-]+$/.test(safe)) return safe
  return process.platform === 'win32' ? `"${safe}"` : `'${safe.replaceAll("'", "'\\''")}'`
}

/** `root` is the folder of the Footlight that a new game gets. */
export const createCommand = (root: string): Command => ({
  name: 'create',
  summary: 'Start a new game, with a story and tests',
  operands: { DIR: 'A folder that is new or empty' },
  flags: {},
  notes: ['It writes a small Vite game, and puts a copy of this Footlight in its vendor folder. It installs nothing.'],
  examples: ['my-game', '.'],
  async run([dir], _, terminal) {
    const folder = resolve(dir)
    try {
      await writeFolder(folder, await gameFiles(root, basename(folder)))
    } catch (error) {
      terminal.complain(`Could not create a game in "${dir}": ${sentenceOf(error)}`)
      return false
    }
    const enter = folder === process.cwd() ? [] : table([[`cd ${quoted(dir)}`]])
    terminal.print([`Created a game in ${folder}.`, ...section('Next:', [...enter, ...table(STEPS)])])
    return true
  },
})
