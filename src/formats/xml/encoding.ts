export interface XmlText {
  /** Without its byte order mark. */
  readonly text: string
  readonly encoding: string
  readonly marked: boolean
  /** Why the text is not to be trusted, and from which character. */
  readonly fault?: { readonly at: number; readonly cause: string }
}

const DECLARED = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"'>]*)/
const DECLARATION_BYTES = 1024

function encodingOfMark([a, b, c]: Uint8Array): string | undefined {
  if (a === 0xff && b === 0xfe) return 'utf-16le'
  if (a === 0xfe && b === 0xff) return 'utf-16be'
  return a === 0xef && b === 0xbb && c === 0xbf ? 'utf-8' : undefined
}

/** Node 20 decodes Windows-1252 as Latin-1, except in a stream. */
export function decodeAs(encoding: string, bytes: Uint8Array, fatal = false): string {
  const decoder = new TextDecoder(encoding, { fatal })
  return encoding === 'windows-1252' ? decoder.decode(bytes, { stream: true }) : decoder.decode(bytes)
}

/** A mark outranks the declaration, which editors leave as it was when they save in another encoding. */
export function decodeXml(bytes: Uint8Array): XmlText {
  const mark = encodingOfMark(bytes)
  const marked = mark !== undefined
  let encoding = mark ?? (bytes[0] && bytes[1] === 0 ? 'utf-16le' : bytes[0] === 0 && bytes[1] ? 'utf-16be' : undefined)
  if (!encoding) {
    const declared = DECLARED.exec(decodeAs('utf-8', bytes.subarray(0, DECLARATION_BYTES)))
    try {
      encoding = new TextDecoder(declared?.[1]).encoding
    } catch {
      const cause = `the encoding "${declared?.[1]}" is unknown. Save the file as UTF-8, and declare that.`
      const fault = { at: declared![0].length - declared![1].length, cause }
      return { text: decodeAs('utf-8', bytes), encoding: 'utf-8', marked, fault }
    }
    // The declaration was readable byte by byte, so it is wrong.
    if (encoding.startsWith('utf-16')) encoding = 'utf-8'
  }
  try {
    return { text: decodeAs(encoding, bytes, true), encoding, marked }
  } catch {
    const text = decodeAs(encoding, bytes)
    const cause = `this is not valid ${encoding.toUpperCase()}. Save the file as UTF-8, or declare its encoding, as in <?xml version="1.0" encoding="windows-1252"?>.`
    return { text, encoding, marked, fault: { at: Math.max(0, text.indexOf('\ufffd')), cause } }
  }
}
