import { quote, Tokens, type TokenKind } from './tokens.js'

const [LINE_FEED, RETURN, SPACE, QUOTE, HASH, STAR, PLUS, COMMA] = [10, 13, 32, 34, 35, 42, 43, 44]
const [MINUS, DOT, SLASH, ZERO, NINE, SEMICOLON, LESS, GREATER] = [45, 46, 47, 48, 57, 59, 60, 62]
const [BACKSLASH, OPEN, CLOSE] = [92, 123, 125]

const GUID = /^<\s*[\da-f]{8}(-[\da-f]+){3,4}\s*>/i
const LONGEST_GUID = 48
/** How the C libraries of Windows and Unix print what is not finite. */
const NOT_FINITE = /^[-+]?(\d\.#[a-z]|(nan(\(\w*\))?|inf|infinity)$)/i
/** Exact in a double, so dividing by one rounds once. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`))

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= NINE
const isGap = (byte: number): boolean => byte <= SPACE || byte === SEMICOLON || byte === COMMA

/** Reads UTF-8 as bytes, since making a string of each number would take most of the time. */
export class TextTokens extends Tokens {
  private readonly decoder = new TextDecoder()

  constructor(
    private readonly bytes: Uint8Array,
    private next: number,
  ) {
    super()
  }

  peek(): TokenKind {
    const at = this.start()
    if (at >= this.bytes.length) return 'end'
    const byte = this.bytes[at]
    if (byte === OPEN) return 'open'
    if (byte === CLOSE) return 'close'
    if (byte === QUOTE) return 'string'
    if (byte === LESS && GUID.test(this.slice(at, at + LONGEST_GUID))) return 'guid'
    return isDigit(byte) || byte === MINUS || byte === PLUS || byte === DOT ? 'number' : 'word'
  }

  skip(): void {
    this.next = this.endOf(this.peek())
  }

  text(): string {
    const kind = this.peek()
    this.next = this.endOf(kind)
    if (kind === 'word' || kind === 'number') return this.slice(this.at, this.next)
    const inner = this.slice(this.at + 1, this.next - 1)
    return kind === 'guid' ? inner.trim().toLowerCase() : inner.replaceAll('\\"', '"')
  }

  /** Exporters pass on names such as `Bip01 L Thigh`, `01 - Default` and `Material #25`. */
  name(): string {
    const words: string[] = []
    for (;;) {
      const { bytes, next } = this
      if (bytes[next] === SPACE && bytes[next + 1] === HASH && isDigit(bytes[next + 2])) {
        this.at = next + 1
        this.next = this.endOf('word')
        words.push(this.slice(this.at, this.next))
      }
      const kind = this.peek()
      if (kind !== 'word' && kind !== 'number' && kind !== 'string') return words.join(' ')
      words.push(this.text())
      if (this.bytes[this.next] === SEMICOLON) return words.join(' ')
    }
  }

  number(): number {
    const { bytes } = this
    let i = this.start()
    const sign = bytes[i]
    if (sign === MINUS || sign === PLUS) i++
    const first = i
    let value = 0
    let decimals = 0
    while (i < bytes.length && isDigit(bytes[i])) value = value * 10 + (bytes[i++] - ZERO)
    const whole = i - first
    if (bytes[i] === DOT) {
      for (i++; i < bytes.length && isDigit(bytes[i]); decimals++) value = value * 10 + (bytes[i++] - ZERO)
    }
    if (whole + decimals === 0 || decimals >= POWERS_OF_TEN.length) return this.unusualNumber()
    if (!isGap(bytes[i]) && bytes[i] !== CLOSE) return this.unusualNumber()
    this.next = i
    if (decimals > 0) value /= POWERS_OF_TEN[decimals]
    return sign === MINUS ? -value : value
  }

  room(): number {
    return (this.bytes.length - this.next) / 2
  }

  protected locate(at: number): string {
    const { bytes } = this
    let line = 1
    for (let i = 0; i < at; i++) {
      if (bytes[i] === LINE_FEED || (bytes[i] === RETURN && bytes[i + 1] !== LINE_FEED)) line++
    }
    return `line ${line}`
  }

  private unusualNumber(): number {
    const kind = this.peek()
    if (kind !== 'number' && kind !== 'word') this.expected('a number')
    const word = this.text()
    if (NOT_FINITE.test(word)) return NaN
    const digits = /^([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)f?(#.*)?$/i.exec(word)
    if (!digits) this.fail(`a number was expected, not ${quote(word)}`)
    this.next -= new TextEncoder().encode(digits[2] ?? '').length
    return Number(digits[1])
  }

  /** Moves past separators and comments to the next token. */
  private start(): number {
    const { bytes } = this
    let i = this.next
    while (i < bytes.length) {
      const byte = bytes[i]
      if (isGap(byte)) i++
      else if (byte === HASH || (byte === SLASH && bytes[i + 1] === SLASH)) {
        while (i < bytes.length && bytes[i] !== LINE_FEED && bytes[i] !== RETURN) i++
      } else if (byte === SLASH && bytes[i + 1] === STAR) {
        for (i += 3; i < bytes.length && !(bytes[i - 1] === STAR && bytes[i] === SLASH);) i++
        i = Math.min(i + 1, bytes.length)
      } else break
    }
    return (this.at = this.next = i)
  }

  private endOf(kind: TokenKind): number {
    const { bytes, at } = this
    if (kind === 'end') return at
    if (kind === 'open' || kind === 'close') return at + 1
    if (kind === 'guid') return bytes.indexOf(GREATER, at) + 1
    if (kind === 'string') return this.endOfString()
    let i = at + 1
    for (; i < bytes.length; i++) {
      const byte = bytes[i]
      if (isGap(byte) || byte === OPEN || byte === CLOSE || byte === QUOTE) break
      if (byte === SLASH && bytes[i + 1] === SLASH) break
      if (byte === LESS && GUID.test(this.slice(i, i + LONGEST_GUID))) break
    }
    return i
  }

  /** Exporters end folders' names with a backslash, so one escapes a quote only where more of the string follows. */
  private endOfString(): number {
    const { bytes } = this
    for (let end = this.at + 1; ;) {
      end = bytes.indexOf(QUOTE, end) + 1 || this.fail('a string starts that never ends')
      if (bytes[end - 2] !== BACKSLASH) return end
      let next = end
      while (bytes[next] === SPACE) next++
      if (next >= bytes.length || isGap(bytes[next]) || bytes[next] === CLOSE) return end
    }
  }

  private slice(from: number, to: number): string {
    return this.decoder.decode(this.bytes.subarray(from, to))
  }
}
