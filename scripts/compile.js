import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { root, runBin } from './run.js'
import { bareFields } from './shrink/bare-fields.js'
import { bareGlsl } from './shrink/bare-glsl.js'
import { classMarks } from './shrink/class-marks.js'
import { MappedScript } from './shrink/mapped-script.js'
import { numbersOf, plainNumbers } from './shrink/plain-numbers.js'
import { listedNames, shortMembers } from './shrink/short-members.js'
import { shortPrivates } from './shrink/short-privates.js'

/** The folders that every game downloads. No private member of theirs may be read or set by name from outside its class. */
const EVERY_GAME = /^src\/(memory|kernel|assets|scene|render|lighting)\//

/** Compiles the package into a folder, and takes out the bytes that an app's minifier cannot. Says whether tsc succeeded. */
export function compile(folder, options = [], shortNames = listedNames()) {
  if (!runBin('typescript', ['-p', 'tsconfig.build.json', '--outDir', folder, ...options], { command: 'tsc' }))
    return false
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.js'))
  const scripts = new Map(files.map((file) => [file, new MappedScript(join(folder, file))]))
  const numbers = new Map(files.map((file) => [file, numbersOf(scripts.get(file).text)]))
  const entries = readdirSync(join(root, 'entries')).map((name) => readFileSync(join(root, 'entries', name), 'utf8'))
  const markOf = classMarks(
    [...scripts.values()].map(({ text }) => text),
    new Set(entries.join().match(/\w+/g)),
  )
  for (const [file, script] of scripts) {
    const source = join(root, file.replace(/js$/, 'ts'))
    script.edit(bareGlsl(script.text))
    if (EVERY_GAME.test(file.replaceAll(sep, '/')))
      script.edit(shortPrivates(script.text, readFileSync(source, 'utf8'), source, markOf))
    script.edit(plainNumbers(script.text, (from) => numbers.get(join(dirname(file), from))))
    script.edit(bareFields(script.text))
    script.edit(shortMembers(script.text, shortNames))
    script.save()
  }
  return true
}
