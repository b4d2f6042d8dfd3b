import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { toError } from '../formats/describe.js'
import { suggest } from '../formats/near-names.js'
import { bakeCommand, type LoadBaker } from './bake.js'
import { CHECK } from './check.js'
import { helpFor, parseArguments, UsageError, usageOf, type Command } from './command.js'
import { CONVERT } from './convert.js'
import { createCommand } from './create.js'
import { editCommand, type LoadEditor } from './edit.js'
import { INSPECT } from './inspect.js'
import { section, table, Terminal, type Stream } from './terminal.js'

const OPTIONS = [
  ['-h, --help', 'Show this page, or a command’s own'],
  ['-v, --version', 'Show the version'],
]

const EXIT = { done: 0, failed: 1, misused: 2 }

const overview = (commands: readonly Command[]): string[] => [
  'Usage: footlight COMMAND [ARGUMENTS]',
  ...section('Commands:', table(commands.map((command) => [usageOf(command), command.summary]))),
  ...section('Options:', table(OPTIONS)),
]

const require = createRequire(import.meta.url)
const version = (): string => (require('footlight/package.json') as { version: string }).version

function commandNamed(commands: readonly Command[], name: string): Command {
  const command = commands.find((each) => each.name === name)
  if (command) return command
  if (name.startsWith('-'))
    throw new UsageError(`there is no option "${name}". ${suggest(name, ['--help', '--version'])}`)
  const names = commands.map((each) => each.name)
  throw new UsageError(`there is no command "${name}". ${suggest(name, names)}`)
}

/** Runs `footlight` with these arguments, and resolves to its exit code. */
export async function runCli(
  args: readonly string[],
  out: Stream,
  err: Stream,
  loadBaker: LoadBaker,
  loadEditor: LoadEditor,
): Promise<number> {
  const root = dirname(require.resolve('footlight/package.json'))
  const commands = [createCommand(root), INSPECT, CONVERT, CHECK, bakeCommand(loadBaker), editCommand(loadEditor)]
  const terminal = new Terminal(out, err)
  const [first = '--help', ...rest] = args
  let command: Command | undefined
  try {
    if (['help', '--help', '-h'].includes(first)) {
      terminal.print(rest.length > 0 ? helpFor(commandNamed(commands, rest[0])) : overview(commands))
    } else if (['--version', '-v'].includes(first)) {
      terminal.print(version())
    } else {
      command = commandNamed(commands, first)
      const parsed = parseArguments(command, rest)
      if (!parsed) terminal.print(helpFor(command))
      else if (!(await command.run(...parsed, terminal))) return EXIT.failed
    }
    return EXIT.done
  } catch (error) {
    if (!(error instanceof UsageError)) {
      terminal.complain(toError(error).message)
      return EXIT.failed
    }
    terminal.complain([`footlight: ${error.message}`, `See "footlight ${command ? `${command.name} ` : ''}--help".`])
    return EXIT.misused
  }
}
