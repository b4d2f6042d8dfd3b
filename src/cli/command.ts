import { parseArgs } from 'node:util'
import { suggest } from '../formats/near-names.js'
import { section, table, type Terminal } from './terminal.js'

export interface Command {
  readonly name: string
  readonly summary: string
  /** What each argument is, by its name in the usage line. All are required. A last one that ends in `...` repeats. */
  readonly operands: Readonly<Record<string, string>>
  /** What each switch does, by its name without the dashes. One that takes a value is named like `out FILE`. */
  readonly flags: Readonly<Record<string, string>>
  readonly notes: readonly string[]
  readonly examples: readonly string[]
  /** Resolves to whether all went well. */
  run(operands: string[], flags: ReadonlyMap<string, string>, terminal: Terminal): Promise<boolean>
}

/** A mistake in the command line, and not in a file. */
export class UsageError extends Error {}

export const usageOf = ({ name, operands }: Command): string => [name, ...Object.keys(operands)].join(' ')

export function helpFor(command: Command): string[] {
  const flags = Object.entries(command.flags).map(([name, text]) => [`--${name}`, text])
  return [
    `${command.summary}.`,
    '',
    `Usage: footlight ${usageOf(command)}${flags.map(([name]) => ` [${name}]`).join('')}`,
    '',
    ...table([...Object.entries(command.operands), ...flags, ['-h, --help', 'Show this page']]),
    '',
    ...command.notes,
    ...section('Examples:', table(command.examples.map((example) => [`footlight ${command.name} ${example}`]))),
  ]
}

/** Splits a command's arguments, or gives undefined where they ask for help. */
export function parseArguments(command: Command, args: string[]): [string[], Map<string, string>] | undefined {
  const flags = Object.keys(command.flags).map((flag) => flag.split(' '))
  const valued = new Map(flags.map(([name, value]): [string, string | undefined] => [name, value]))
  const types = Object.fromEntries(
    flags.map(([name, value]) => [name, { type: value ? 'string' : 'boolean' } as const]),
  )
  const { tokens, positionals } = parseArgs({ args, options: types, strict: false, tokens: true })
  const options = tokens.filter((token) => token.kind === 'option')
  if (options.some(({ index }) => args[index] === '-h' || args[index] === '--help')) return undefined

  const known = [...valued.keys(), 'help'].map((name) => `--${name}`)
  for (const { index, name, rawName, value } of options) {
    // The parser takes "-json" for four letters.
    const [typed] = args[index].split('=')
    if (!known.includes(rawName)) {
      throw new UsageError(`${command.name} has no option "${typed}". ${suggest(typed, known)}`)
    }
    const wanted = valued.get(name)
    if (wanted && (!value || value.startsWith('--'))) throw new UsageError(`${rawName} needs ${wanted}.`)
    if (!wanted && value !== undefined) throw new UsageError(`${rawName} takes no value.`)
  }

  const names = Object.keys(command.operands)
  const missing = names.filter((_, i) => !positionals[i])
  if (missing.length > 0) throw new UsageError(`${command.name} needs ${missing.join(' and ').replace('...', '')}.`)
  if (positionals.length > names.length && !names.at(-1)?.endsWith('...')) {
    const extra = positionals[names.length]
    throw new UsageError(`${command.name} takes only ${names.join(' and ')}, so "${extra}" is one too many.`)
  }
  return [positionals, new Map(options.map(({ name, value = '' }) => [name, value]))]
}
