import { isNear } from '../near-names.js'

/** An offset into the text, and what is wrong there. */
export type Mistake = [at: number, cause: string]

interface OpenTag {
  readonly name: string
  readonly start: number
}

/** Markup that holds no element, or else a whole tag. */
const TAG =
  /<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<!DOCTYPE[^[>]*(?:\[[^]*?(?:\]\s*>|$))?|<(\/?)([^\s/<>]+)(?![^\s/<>])[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*)*>/g

/** The elements that are open at the end of a text that is well formed so far, from the root in. */
function openTags(text: string): OpenTag[] {
  const open: OpenTag[] = []
  for (const { 0: tag, 1: closing, 2: name, index } of text.matchAll(TAG)) {
    if (closing) open.pop()
    else if (name && !tag.endsWith('/>')) open.push({ name, start: index })
  }
  return open
}

const lineOf = (text: string, at: number): number => text.slice(0, at).split('\n').length

function unclosedElement(text: string, at: number, name: string): Mistake {
  const open = openTags(text.slice(0, at))
  const start = open.at(-1)?.start ?? at
  const closing = /^<\/([^\s<>]{1,80})/.exec(text.slice(at))?.[1]
  const advice = `Add </${name}>, or end its tag with "/>".`
  if (text[at] !== '<') return [start, `<${name}> is not closed. ${advice}`]
  if (!closing) return [at, 'this "<" starts no tag. Put a name right after it, or write &lt;.']
  if (open.some((tag) => tag.name === closing))
    return [start, `<${name}> is not closed before </${closing}> on line ${lineOf(text, at)}. ${advice}`]
  const misspelt = isNear(closing, name)
  return [
    at,
    `</${closing}> does not match <${name}> on line ${lineOf(text, start)}. ${misspelt ? `Did you mean </${name}>?` : `Remove it, or open <${closing}> with a tag that does not end in "/>".`}`,
  ]
}

/**
 * Rewords the library's message. It stops where it cannot go on, which for anything left open is lines after the
 * mistake, so those are traced back.
 */
export function explain(message: string, text: string, at: number): Mistake {
  const [, words, name] = /^(.*?)(?:(?:: | element )`?([^\s`]+)`?)? \(line \d+/.exec(message) ?? [message, message]
  const before = text.slice(0, at)
  if (words.startsWith('Named entity'))
    return [
      at,
      `the entity ${name} is not one of XML's own, and those of a DOCTYPE are never expanded. Write its text here.`,
    ]
  if (words.startsWith('Missing end tag')) return unclosedElement(text, at, name)
  if (words.startsWith('Unclosed start')) {
    return at === text.length || text[at] === '<'
      ? [before.trimEnd().length, `the tag <${name}> is not closed. End it with "/>" or ">".`]
      : [at, `the tag <${name}> cannot go on like this. Check its quotes, the spaces between attributes, and its ">".`]
  }
  if (words.startsWith('Unclosed comment') || words.includes('`--`')) {
    const start = before.lastIndexOf('<!--')
    return words.startsWith('Unclosed') || before.endsWith('<!')
      ? [start, 'this comment is not closed. End it with "-->".']
      : [at, 'a comment cannot hold "--". Put a space between the dashes, or remove them.']
  }
  if (words.startsWith('Duplicate')) return [at, `the attribute "${name}" is given twice. Keep one.`]
  if (words.startsWith('Attribute value'))
    return [at, 'an attribute needs a value in straight quotes, as in static="true".']
  if (words.startsWith('Unescaped')) {
    const quote = Math.max(before.lastIndexOf('"'), before.lastIndexOf("'"))
    return [quote, 'this value has a "<" in it. Add the closing quote, or write &lt;.']
  }
  if (words.startsWith('Unterminated reference')) return [at, 'an "&" must be written as &amp;.']
  return [at, `the XML is not well formed: ${words[0].toLowerCase()}${words.slice(1)}${name ? ` ${name}` : ''}.`]
}
