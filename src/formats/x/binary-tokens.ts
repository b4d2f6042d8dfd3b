import { decodeNames } from './encoding.js'
import { Tokens, type TokenKind } from './tokens.js'

const [PADDING, NAME, STRING, INTEGER, GUID, INTEGER_LIST, FLOAT_LIST] = [0, 1, 2, 3, 5, 6, 7]
const [OPEN, CLOSE, COMMA, SEMICOLON, TEMPLATE, FIRST_TYPE, LAST_TYPE] = [10, 11, 19, 20, 31, 40, 53]
const GUID_BYTES = 16

/** Each token is a 16-bit code and its data. Numbers come in lists, which may be cut anywhere. */
export class BinaryTokens extends Tokens {
  private readonly view: DataView
  /** Numbers not yet read from the current list. */
  private listed = 0
  private listsFloats = false

  constructor(
    private readonly bytes: Uint8Array,
    private next: number,
    private readonly floatBytes: number,
  ) {
    super()
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  }

  peek(): TokenKind {
    for (;;) {
      this.at = this.next
      if (this.listed > 0) return 'number'
      if (this.next + 2 > this.bytes.length) {
        if (this.bytes[this.next] > 0) this.fail('the file ends inside a token')
        return 'end'
      }
      const code = this.code()
      if (code === PADDING || code === COMMA || code === SEMICOLON) this.next += 2
      else if (code === INTEGER || code === INTEGER_LIST || code === FLOAT_LIST) this.startList(code)
      else if (code === OPEN) return 'open'
      else if (code === CLOSE) return 'close'
      else if (code === STRING) return 'string'
      else if (code === GUID) return 'guid'
      else if (code === NAME || code === TEMPLATE) return 'word'
      // Brackets and the names of types, which only templates hold.
      else if ((code > CLOSE && code < COMMA) || (code >= FIRST_TYPE && code <= LAST_TYPE)) return 'word'
      else this.fail(`there is no token with the code ${code}`)
    }
  }

  skip(): void {
    const kind = this.peek()
    if (kind === 'number') {
      this.next += this.listed * this.numberBytes()
      this.listed = 0
    } else if (kind !== 'end') this.text()
  }

  text(): string {
    const code = this.code()
    this.next += 2
    if (code === GUID) {
      const start = this.take(GUID_BYTES)
      return this.bytes.subarray(start, this.next).join('-')
    }
    if (code !== NAME && code !== STRING) return code === TEMPLATE ? 'template' : ''
    const start = this.take(this.view.getUint32(this.take(4), true))
    const text = this.bytes.subarray(start, this.next)
    const end = text.indexOf(0)
    return decodeNames(end < 0 ? text : text.subarray(0, end))
  }

  name(): string {
    return this.peek() === 'word' ? this.text() : ''
  }

  number(): number {
    if (this.listed === 0 && this.peek() !== 'number') this.expected('a number')
    const at = (this.at = this.next)
    this.listed--
    this.next += this.numberBytes()
    if (!this.listsFloats) return this.view.getUint32(at, true)
    return this.floatBytes === 4 ? this.view.getFloat32(at, true) : this.view.getFloat64(at, true)
  }

  room(): number {
    return (this.bytes.length - this.next) / 4
  }

  protected locate(at: number): string {
    return `byte ${at}`
  }

  private code(): number {
    return this.view.getUint16(this.next, true)
  }

  private numberBytes(): number {
    return this.listsFloats ? this.floatBytes : 4
  }

  private startList(code: number): void {
    this.next += 2
    this.listsFloats = code === FLOAT_LIST
    const count = code === INTEGER ? 1 : this.view.getUint32(this.take(4), true)
    if (this.next + count * this.numberBytes() > this.bytes.length) {
      this.fail(`${count} numbers are promised, but the file ends too soon`)
    }
    this.listed = count
  }

  /** Moves past `length` bytes, and gives where they start. */
  private take(length: number): number {
    const start = this.next
    if (start + length > this.bytes.length) this.fail(`${length} bytes are promised, but the file ends too soon`)
    this.next += length
    return start
  }
}
