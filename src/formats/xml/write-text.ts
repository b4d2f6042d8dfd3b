import { decodeAs, type XmlText } from './encoding.js'

const ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
}
const MULTI_BYTE = /^(gb|big5|euc|iso-2022|shift)/

const reference = (character: string): string => `&#${character.codePointAt(0)};`

/** Line breaks and tabs are escaped too, since a reader turns them into spaces. */
export function escapeAttribute(text: string, quote = '"'): string {
  if (/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u.test(text))
    throw new Error('has a control character in its text, which XML cannot hold. Remove it.')
  return text.replace(quote === '"' ? /[&<>"\t\n\r]/g : /[&<>'\t\n\r]/g, (each) => ESCAPES[each] ?? reference(each))
}

/** In the encoding of the file that was read. One of the multi-byte Asian encodings gives way to UTF-8. */
export function encodeXml(text: string, { encoding, marked }: Pick<XmlText, 'encoding' | 'marked'>): Uint8Array {
  const whole = marked ? `\ufeff${text}` : text
  if (encoding === 'utf-8') return new TextEncoder().encode(whole)
  if (MULTI_BYTE.test(encoding)) return new TextEncoder().encode(text.replace(/(encoding\s*=\s*["'])[^"']*/, '$1UTF-8'))
  if (encoding.startsWith('utf-16')) {
    const view = new DataView(new ArrayBuffer(whole.length * 2))
    for (let i = 0; i < whole.length; i++) view.setUint16(i * 2, whole.charCodeAt(i), encoding === 'utf-16le')
    return new Uint8Array(view.buffer)
  }
  const characters = decodeAs(
    encoding,
    Uint8Array.from({ length: 256 }, (_, i) => i),
  )
  const narrow = text.replace(/[^\p{ASCII}]/gu, (each) =>
    each !== '\ufffd' && characters.includes(each) ? each : reference(each),
  )
  return Uint8Array.from(narrow, (each) => characters.indexOf(each))
}

/** Cuts the original text by offsets into its copy with LF line endings. */
export function createSlicer(original: string): (start: number, end?: number) => string {
  const dropped = Array.from(original.matchAll(/\r\n/g), ({ index }, i) => index - i)
  const offset = (at: number): number => {
    let [low, high] = [0, dropped.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (dropped[middle] < at) low = middle + 1
      else high = middle
    }
    return at + low
  }
  return (start, end = Infinity) => original.slice(offset(start), offset(end))
}
