import type { Problem } from '../formats/lua/problems.js'
import type { Command } from './command.js'
import { openFile } from './file-kinds.js'
import { isFolder, sentenceOf } from './files.js'
import { findFiles } from './find-jobs.js'
import { counted } from './terminal.js'

const failure = (path: string, error: unknown): Problem => ({
  level: 'error',
  message: `${path}: ${sentenceOf(error)}`,
})

async function checkFile(path: string): Promise<Problem[]> {
  const problems: Problem[] = []
  let warnings: ReadonlySet<string> = new Set()
  try {
    const opened = await openFile(path)
    warnings = opened.warnings
    if (opened.kind.check) return await opened.kind.check(opened.input)
    await opened.kind.inspect(opened.input)
  } catch (error) {
    problems.push(failure(path, error))
  }
  for (const warning of warnings) problems.push({ level: 'warning', message: `${path}: ${warning}` })
  return problems
}

export const CHECK: Command = {
  name: 'check',
  summary: 'List what is wrong with files',
  operands: { 'FILE...': 'Models, navigation graphs (.lua or .nav), or folders to search' },
  flags: {},
  notes: [
    'Each file is read as a game reads it. A graph is also searched for nodes that are cut off.',
    'Errors go to standard error, and make the exit code 1. Warnings do not.',
  ],
  examples: ['halls.lua', 'halls.nav knight.fbx', 'public'],

  async run(operands, _flags, terminal) {
    const counts = { file: 0, error: 0, warning: 0 }
    const report = ({ level, message }: Problem): void => {
      counts[level]++
      if (level === 'error') terminal.complain(`Error: ${message}`)
      else terminal.print(`Warning: ${message}`)
    }
    for (const operand of new Set(operands)) {
      const found = (await isFolder(operand)) ? await findFiles(operand) : { files: [{ path: operand }], unlisted: [] }
      for (const { path, error } of found.unlisted) report(failure(path, error))
      if (found.files.length === 0) report(failure(operand, 'there is no model or graph in this folder'))
      for (const { path } of found.files) {
        terminal.status(`Checking ${path}`)
        for (const problem of await checkFile(path)) report(problem)
        counts.file++
      }
    }
    const totals = `${counted(counts.error, 'error')}, ${counted(counts.warning, 'warning')}`
    terminal.print(
      `Checked ${counted(counts.file, 'file')}: ${counts.error + counts.warning ? totals : 'no problems'}.`,
    )
    return counts.error === 0
  },
}
