import { printable } from '../../formats/printable.js'
import type { LogEntry } from '../../kernel/log.js'

/** A message's lines, with nothing in them that would steer a terminal or turn the text round. */
export const linesOf = (text: string): string[] =>
  text.split(/\r?\n/).map((line) => printable(line.replaceAll('\t', '  ')))

export const shorten = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most)}…` : text)

/** Where an entry's error was thrown. V8 begins a stack with the message, which the entry has already. */
export function stackOf({ cause }: LogEntry): string {
  const stack = String(cause?.stack ?? '')
  const heading = String(cause)
  return (stack.startsWith(heading) ? stack.slice(heading.length) : stack).replaceAll(/^\s+/gm, '').trimEnd()
}
