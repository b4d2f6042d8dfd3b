import luaparse, { type Chunk, type Node } from 'luaparse'
import { toError } from '../describe.js'
import { GaveUp, type Problems } from './problems.js'

export const DEEPEST = 200
export const TOO_DEEP = `this is nested over ${DEEPEST} deep. Write it more plainly.`
/** The tree takes about 150 bytes for each. A node of a grid, with its edges, has about 35. */
const MOST_PARTS = 5_000_000

export const rangeOf = (node: Node): readonly number[] => (node as Node & { range: number[] }).range

/** Finds the end of a comment or a string, given the text that opens it. */
function endOf(opening: string, text: string, from: number): number {
  if (opening.endsWith('[')) {
    const closing = opening.replace('--', '').replaceAll('[', ']')
    const found = text.indexOf(closing, from)
    return found < 0 ? text.length : found + closing.length
  }
  const isComment = opening === '--' || opening === '#!'
  for (let at = from; at < text.length; at++) {
    if (isComment ? text[at] === '\n' || text[at] === '\r' : text[at] === opening) return at + 1
    if (!isComment && text[at] === '\\') at++
  }
  return text.length
}

/**
 * luaparse stops at Lua 5.3, refuses `0x.8` and wants strings as bytes. This hides those from it and leaves every offset as
 * it was, so that the true spelling can be read from the text. It also checks the depth, before the parser recurses.
 */
function disguise(problems: Problems): string {
  const { text } = problems
  const marks = /^#!|(?:--)?\[=*\[|--|["'({})]|\b0[xX]\.(?=[\da-fA-F])|<[ \t]*const[ \t]*>/g
  const parts: string[] = []
  let [copied, depth] = [0, 0]
  const replace = (at: number, by: string): void => {
    parts.push(text.slice(copied, at), by)
    copied = at + by.length
  }
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const [mark] = match
    if (mark === '{' || mark === '(') {
      if (++depth > DEEPEST) problems.giveUp(match.index, TOO_DEEP)
    } else if (mark === '}' || mark === ')') depth--
    else if (mark.startsWith('0')) replace(match.index, '0x0')
    else if (mark.startsWith('<')) replace(match.index, ' '.repeat(mark.length))
    else {
      marks.lastIndex = endOf(mark, text, marks.lastIndex)
      replace(match.index, text.slice(match.index, marks.lastIndex).replace(/[\x80-\uffff]/g, '?'))
    }
  }
  return parts.join('') + text.slice(copied)
}

function explain(error: Error, found: string): string {
  const cause = error.message.replace(/^\[\d+:\d+] /, '').replaceAll("'<eof>'", 'the end of the file')
  const short = cause.length > 120 ? `${cause.slice(0, 120)}…` : cause
  if (found > '~') {
    const code = found.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')
    return `"${found}" (U+${code}) is not Lua outside a string or a comment. Type it again in plain ASCII.`
  }
  return `this is not Lua: ${short}.${cause.startsWith("'}' expected") ? ' Look for a missing comma or brace.' : ''}`
}

export function parseLua(problems: Problems): Chunk {
  const source = disguise(problems)
  let [parts, reached] = [0, 0]
  const onCreateNode = (node: Node): void => {
    reached = rangeOf(node)[0]
    if (++parts > MOST_PARTS) problems.giveUp(reached, `the file has over ${MOST_PARTS} values and keys. Split it up.`)
  }
  try {
    return luaparse.parse(source, {
      luaVersion: '5.3',
      encodingMode: 'pseudo-latin1',
      comments: false,
      ranges: true,
      onCreateNode,
    })
  } catch (thrown) {
    if (thrown instanceof GaveUp) throw thrown
    const error: Error & { index?: number } = toError(thrown)
    if (error.index !== undefined) {
      return problems.giveUp(Math.min(error.index, source.length), explain(error, source.charAt(error.index)))
    }
    // A chain of operators or blocks can fill the stack with no bracket. luaparse also trips over a stray first character.
    if (!(error instanceof TypeError)) return problems.giveUp(reached, TOO_DEEP)
    const at = Math.max(0, source.search(/\S/))
    return problems.giveUp(at, explain(new Error(`unexpected symbol '${source.charAt(at)}'`), source.charAt(at)))
  }
}
