/** Markup that holds no element, or else a whole tag. */
const MARKUP = /<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)|<(?!!)[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*)*>/y

/** Steps from tag to tag of a text that has yet to be parsed. It checks nothing, and makes no garbage for an empty element. */
export class TagWalk {
  /** Offsets round the latest tag. */
  start = 0
  end = 0
  /** Whether that is a whole element, such as `<a/>`. */
  empty = false
  /** How many elements have begun. */
  count = 0
  /** Where the latest start tag or end tag lies that was not `empty`. While it stays the same, the tags are siblings. */
  since = 0
  /** The start tags of the elements that are open after the latest tag. */
  readonly open: string[] = []

  constructor(private readonly text: string) {}

  /** Returns false at the end of the text, and at what is neither a tag, a comment nor an instruction. */
  next(): boolean {
    const { text } = this
    let mark: string
    do {
      MARKUP.lastIndex = this.start = text.indexOf('<', this.end)
      if (this.start < 0 || !MARKUP.test(text)) return false
      this.end = MARKUP.lastIndex
      mark = text[this.start + 1]
    } while (mark === '!' || mark === '?')
    this.empty = mark !== '/' && text[this.end - 2] === '/'
    if (!this.empty) this.since = this.start
    if (mark === '/') this.open.pop()
    else if (!this.empty) this.open.push(text.slice(this.start, this.end))
    if (mark !== '/') this.count++
    return true
  }
}
