import { parseXml as parse, XmlElement as Parsed, XmlError, XmlText } from '@rgrove/parse-xml'
import type { Problems } from '../lua/problems.js'
import { explain } from './explain.js'

/** `start` and `end` are offsets into the text, round both tags. */
export interface XmlElement {
  readonly name: string
  readonly attributes: Readonly<Record<string, string>>
  readonly children: readonly XmlElement[]
  readonly start: number
  readonly end: number
}

export const DEEPEST = 128
export const MOST_ELEMENTS = 250_000

const TOO_DEEP = `elements are nested more than ${DEEPEST} deep. Close some, or flatten the file.`
const MARKUP = /<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<[/!]?|\/>/g

/** A text with no more tags than may be nested breaks no limit. Streaming reads thousands of those. */
function hasManyTags(text: string): boolean {
  for (let count = 0, at = -1; count <= DEEPEST; count++) if ((at = text.indexOf('<', at + 1)) < 0) return false
  return true
}

/** Refuses before the library, which recurses, has spent time or stack. */
function checkLimits(problems: Problems): void {
  let [depth, count] = [0, 0]
  for (const { 0: token, index } of problems.text.matchAll(MARKUP)) {
    if (token === '</' || token === '/>') depth--
    else if (token !== '<') continue
    else if (++depth > DEEPEST) problems.giveUp(index, TOO_DEEP)
    else if (++count > MOST_ELEMENTS)
      problems.giveUp(
        index,
        `there are over ${MOST_ELEMENTS.toLocaleString('en')} elements. Split the file into a world of levels.`,
      )
  }
}

function convert(parsed: Parsed, problems: Problems, depth: number): XmlElement {
  const { name, attributes, start, end } = parsed
  if (depth > DEEPEST) problems.giveUp(start, TOO_DEEP)
  const children: XmlElement[] = []
  for (const child of parsed.children) {
    if (child instanceof Parsed) children.push(convert(child, problems, depth + 1))
    else if (child instanceof XmlText && /\S/.test(child.text)) {
      problems.error(
        child.start + child.text.search(/\S/),
        `<${name}> holds text, which means nothing here. Remove it, or put it in <!-- -->.`,
      )
    }
  }
  return { name, attributes, children, start, end }
}

/** The root element of the problems' text, whose lines must end in LF. Throws `GaveUp` unless it is well formed. */
export function parseXml(problems: Problems): XmlElement {
  if (hasManyTags(problems.text)) checkLimits(problems)
  // XML allows nothing before the declaration, but people put blank lines and comments there.
  const text = problems.text.replace(/<\?xml\s[^<>]*\?>/, (declaration) => declaration.replace(/[^\n]/g, ' '))
  let root: Parsed
  try {
    root = parse(text, { includeOffsets: true }).root!
  } catch (error) {
    if (error instanceof RangeError) problems.giveUp(0, TOO_DEEP)
    if (!(error instanceof XmlError)) throw error
    // The library counts code points.
    let at = 0
    for (let i = 0; i < error.pos; i++) at += text.codePointAt(at)! > 0xffff ? 2 : 1
    problems.giveUp(...explain(error.message, text, at))
  }
  return convert(root, problems, 1)
}
