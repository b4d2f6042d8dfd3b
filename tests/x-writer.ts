import { deflateRawSync } from 'node:zlib'

export const FORMS = ['txt', 'bin', 'tzip', 'bzip']

/** An object to write. Its members are strings, `ints`, `floats`, `ref`s and other objects. */
export const object = (type, name, ...members) => ({ type, name, members: members.flat() })
export const ints = (...values) => ({ ints: values.flat(2) })
export const floats = (...values) => ({ floats: values.flat(2) })
export const ref = (name) => ({ ref: name })
export const faceList = (faces) =>
  ints(
    faces.length,
    faces.map((face) => [face.length, ...face]),
  )

function toText(item) {
  if (typeof item === 'string') return `"${item}";\n`
  if (item.ref) return `{ ${item.ref} }\n`
  if (item.type) return `${item.type} ${item.name} {\n${item.members.map(toText).join('')}}\n`
  return `${(item.ints ?? item.floats).join(',')};\n`
}

const word = (...values) => Buffer.from(new Uint16Array(values).buffer)
const dword = (...values) => Buffer.from(new Uint32Array(values).buffer)
const counted = (code, text) => [word(code), dword(Buffer.byteLength(text)), Buffer.from(text)]

function toBinary(item, bits) {
  if (typeof item === 'string') return [...counted(2, item), word(20)]
  if (item.ref) return [word(10), ...counted(1, item.ref), word(11)]
  if (item.ints?.length === 1) return [word(3), dword(item.ints[0])]
  if (item.ints) return [word(6), dword(item.ints.length), Buffer.from(new Uint32Array(item.ints).buffer)]
  if (item.floats) {
    const values = new (bits === 32 ? Float32Array : Float64Array)(item.floats)
    return [word(7), dword(values.length), Buffer.from(values.buffer)]
  }
  const members = item.members.flatMap((member) => toBinary(member, bits))
  return [...counted(1, item.type), ...(item.name ? counted(1, item.name) : []), word(10), ...members, word(11)]
}

/** MSZIP by way of zlib, in blocks small enough that each leans on several before it. */
function compress(body, blockSize = 300) {
  const parts = [dword(body.length + 16)]
  for (let at = 0; at < body.length; at += blockSize) {
    const block = body.subarray(at, at + blockSize)
    const packed = deflateRawSync(block, at > 0 ? { dictionary: body.subarray(Math.max(0, at - 32_768), at) } : {})
    parts.push(word(block.length, packed.length + 2), Buffer.from('CK'), packed)
  }
  return Buffer.concat(parts)
}

export function writeX(objects, form = 'txt', bits = 32) {
  const body = form.startsWith('t')
    ? Buffer.from(`\n${objects.map(toText).join('')}`)
    : Buffer.concat(objects.flatMap((each) => toBinary(each, bits)))
  return Buffer.concat([
    Buffer.from(`xof 0303${form.padEnd(4)}00${bits}`),
    form.endsWith('zip') ? compress(body) : body,
  ])
}

export const HEADER = 'xof 0303txt 0032\n'
export const IDENTITY = '1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;'

/** A triangle that faces -Z in the file, and so +Z once it is read. */
export const triangle = (children = '', name = '') =>
  `Mesh ${name} { 3; 0;0;1;, 0;1;1;, 1;0;1;; 1; 3;0,1,2;; ${children} }`
export const material = (name, color, children = '') => `Material ${name} { ${color};; 0; 0;0;0;; 0;0;0;; ${children} }`
export const moved = (x, y, z) => `FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, ${x},${y},${z},1;; }`
