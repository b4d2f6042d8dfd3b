import { deflateSync } from 'node:zlib'

const VERSION = 7400
const RECORD_BYTES = 13
const FOOTER_BYTES = 176
const ARRAY_CODES = { Float32Array: 'f', Float64Array: 'd', Int32Array: 'i', BigInt64Array: 'l' }

const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength)
const words = (...numbers) => bytesOf(new Uint32Array(numbers))
const coded = (code, ...parts) => Buffer.concat([Buffer.from(code), ...parts])

/** Marks a number as a 32-bit integer. A plain one is written as a double. */
export const int = (value) => ({ int: value })

function encode(value) {
  if (typeof value === 'string') return coded('S', words(Buffer.byteLength(value)), Buffer.from(value))
  if (typeof value === 'number') return coded('D', bytesOf(new Float64Array([value])))
  if (typeof value === 'bigint') return coded('L', bytesOf(new BigInt64Array([value])))
  if ('int' in value) return coded('I', words(value.int))
  // Exporters compress all but the shortest arrays.
  const long = value.byteLength > 128
  const data = long ? deflateSync(bytesOf(value)) : bytesOf(value)
  return coded(ARRAY_CODES[value.constructor.name], words(value.length, Number(long), data.length), data)
}

/** A binary FBX of these records, each `[name, values, children]`. */
export function writeFbx(records) {
  const parts = []
  let length = 0
  const add = (part) => {
    parts.push(part)
    length += part.length
    return part
  }
  function write([name, values = [], children]) {
    const data = Buffer.concat(values.map(encode))
    const header = add(words(0, values.length, data.length))
    add(Buffer.concat([Buffer.from([name.length]), Buffer.from(name), data]))
    if (children) writeAll(children)
    header.writeUInt32LE(length)
  }
  function writeAll(list) {
    list.forEach(write)
    add(Buffer.alloc(RECORD_BYTES))
  }
  add(Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\x1a\0'), words(VERSION)]))
  writeAll(records)
  add(Buffer.alloc(FOOTER_BYTES))
  return Buffer.concat(parts)
}
