const START_BYTES = 65_536

/** Enough of a file to tell its format by. Without its mark and its zeros, UTF-16 reads as ASCII does. */
export const startOf = (bytes: Uint8Array): string =>
  new TextDecoder()
    .decode(bytes.subarray(0, START_BYTES))
    .replaceAll('\0', '')
    .replace(/^[\s\ufffd]+/, '')

/** What a file is, by its content. Undefined where it is none of these, or is too damaged to tell. */
export function levelFormat(bytes: Uint8Array): 'level' | 'world' | 'settings' | undefined {
  const start = startOf(bytes)
  if (start[0] !== '<') return /^[ \t]*\{ *[a-z][\w .-]+\}[ \t]*\+?=/im.test(start) ? 'settings' : undefined
  const root = /<([a-z_][^\s/>]*)/i.exec(
    start.replace(/<!--[^]*?(?:-->|$)|<!ENTITY[^"'<]*(?:"[^"]*"|'[^']*')/g, ''),
  )?.[1]
  return root === 'level' || root === 'world' ? root : undefined
}
