export interface Statement {
  /** In lower case. */
  readonly keyword: string
  readonly rest: string
  /** Where it starts, from 1. */
  readonly line: number
}

/** Microsoft's C library prints a NaN as "1.#IND", which starts no comment. */
const COMMENT = /#(?!IND|INF|QNAN)/
const DECIMAL = /^[-+]?\d+,\d+(e[-+]?\d+)?$/i

/** The statements of an OBJ or MTL file, with continued lines joined and comment lines left out. */
export function* statementsOf(text: string): Generator<Statement> {
  const lines = /([^\r\n]*)(?:\r*\n|\r|$)/y
  const source = text.includes('\n') ? text : text.replaceAll('\r', '\n')
  let held = ''
  for (let line = 1, first = 1; lines.lastIndex < source.length; line++) {
    let content = lines.exec(source)![1].trim()
    if (content[0] === '#') continue
    if (held === '') first = line
    if (content.endsWith('\\') && lines.lastIndex < source.length) {
      held += `${content.slice(0, -1)} `
      continue
    }
    content = held ? (held + content).trim() : content
    held = ''
    if (content === '') continue
    const gap = content.search(/\s|$/)
    yield { keyword: content.slice(0, gap).toLowerCase(), rest: content.slice(gap).trimStart(), line: first }
  }
}

export function wordsOf(rest: string): string[] {
  const words = rest.includes('#') ? rest.split(COMMENT, 1)[0].trimEnd() : rest
  return words === '' ? [] : words.split(/\s+/)
}

/** A name may hold spaces and even "#", as 3ds Max's "Material #25" does, so a comment after one needs a space on each side. */
export const nameOf = (rest: string): string =>
  rest
    .split(/(?:^|\s)#(?:\s|$)/, 1)[0]
    .trim()
    .replace(/^"([^"]*)"$/, '$1')

/** NaN unless it is a number that a GPU can hold. Some exporters follow the locale, and write a decimal comma. */
export function numberOf(word = 'none'): number {
  let value = Number(word)
  if (Number.isNaN(value) && DECIMAL.test(word)) value = Number(word.replace(',', '.'))
  return Number.isFinite(Math.fround(value)) ? value : NaN
}
