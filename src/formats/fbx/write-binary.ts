import { BINARY_MAGIC } from './parse-binary.js'

/** A name, values and children. */
export type Entry = [name: string, values: (number | string | Float64Array | Int32Array)[], children?: Entry[]]

const VERSION = 7400
const HEADER_BYTES = 13
/** three's loader stops this far from the end of a file, where it expects a footer. */
const FOOTER_BYTES = 176

/** Writes records as a binary FBX, uncompressed. */
export function writeBinary(entries: Entry[]): ArrayBuffer {
  const encoder = new TextEncoder()
  const chunks: Uint8Array[] = []
  let length = 0
  const put = (data: ArrayBufferView): void => {
    chunks.push(new Uint8Array(data.buffer, data.byteOffset, data.byteLength))
    length += data.byteLength
  }
  const putValue = (value: Entry[1][number]): void => {
    if (typeof value === 'number') return [encoder.encode('D'), Float64Array.of(value)].forEach(put)
    if (typeof value === 'string') {
      const text = encoder.encode(value)
      return [encoder.encode('S'), Uint32Array.of(text.length), text].forEach(put)
    }
    const type = encoder.encode(value instanceof Int32Array ? 'i' : 'd')
    return [type, Uint32Array.of(value.length, 0, value.byteLength), value].forEach(put)
  }
  const putEntry = ([name, values, children = []]: Entry): void => {
    const sizes = Uint32Array.of(0, values.length, 0)
    for (const data of [sizes, Uint8Array.of(name.length), encoder.encode(name)]) put(data)
    const start = length
    values.forEach(putValue)
    sizes[2] = length - start
    children.forEach(putEntry)
    if (children.length > 0) put(new Uint8Array(HEADER_BYTES))
    sizes[0] = length
  }
  put(encoder.encode(BINARY_MAGIC))
  put(Uint32Array.of(VERSION))
  entries.forEach(putEntry)

  const bytes = new Uint8Array(length + HEADER_BYTES + FOOTER_BYTES)
  let at = 0
  for (const chunk of chunks) {
    bytes.set(chunk, at)
    at += chunk.length
  }
  return bytes.buffer
}
