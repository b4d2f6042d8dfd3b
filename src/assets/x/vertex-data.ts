import { DataUtils } from 'three'
import { childrenOf, type XObject } from '../../formats/x/objects.js'
import type { Report } from './report.js'

/** What `DeclData` and `FVFData` add to each vertex. Normals and colours have 3 numbers, and texture coordinates 2. */
export interface VertexData {
  normals?: Float32Array
  colors?: Float32Array
  readonly uvs: Float32Array[]
}

interface ElementType {
  readonly words: number
  readonly size: number
  read(data: DataView, at: number, part: number): number
}

const floats = (size: number): ElementType => ({
  words: size,
  size,
  read: (data, at, part) => data.getFloat32(at + part * 4, true),
})
const bytes = (unit: number): ElementType => ({
  words: 1,
  size: 4,
  read: (data, at, part) => data.getUint8(at + part) / unit,
})
const shorts = (size: number, convert: (bits: number) => number): ElementType => ({
  words: size / 2,
  size,
  read: (data, at, part) => convert(data.getUint16(at + part * 2, true)),
})
const tenBits = (convert: (bits: number) => number): ElementType => ({
  words: 1,
  size: 3,
  read: (data, at, part) => convert((data.getUint32(at, true) >>> (part * 10)) & 1023),
})
const signed = (bits: number): number => (bits << 16) >> 16

/** In the order of D3DDECLTYPE. */
const TYPES: readonly ElementType[] = [
  ...[1, 2, 3, 4].map(floats),
  { words: 1, size: 3, read: (data, at, part) => data.getUint8(at + 2 - part) / 255 },
  bytes(1),
  ...[2, 4].map((size) => shorts(size, signed)),
  bytes(255),
  ...[2, 4].map((size) => shorts(size, (bits) => signed(bits) / 32_767)),
  ...[2, 4].map((size) => shorts(size, (bits) => bits / 65_535)),
  tenBits((bits) => bits),
  tenBits((bits) => ((bits << 22) >> 22) / 511),
  ...[2, 4].map((size) => shorts(size, (bits) => DataUtils.fromHalfFloat(bits))),
  { words: 0, size: 0, read: () => 0 },
]
const [FLOAT1, FLOAT2, FLOAT3, FLOAT4, PACKED_COLOR] = [0, 1, 2, 3, 4]
/** Of D3DDECLUSAGE. */
const [OTHER, NORMAL, TEXCOORD, COLOR] = [-1, 3, 5, 10]
const MOST_UV_SETS = 2

type Element = readonly [type: number, usage: number, usageIndex: number]

function declared({ elements }: XObject<'DeclData'>): Element[] {
  return Array.from({ length: elements.length / 4 }, (_, i) => [
    elements[i * 4],
    elements[i * 4 + 2],
    elements[i * 4 + 3],
  ])
}

/** What a flexible vertex format holds after the position. */
function flexible({ format }: XObject<'FVFData'>): Element[] {
  const elements: Element[] = []
  if (format & 0x10) elements.push([FLOAT3, NORMAL, 0])
  if (format & 0x20) elements.push([FLOAT1, OTHER, 0])
  if (format & 0x40) elements.push([PACKED_COLOR, COLOR, 0])
  if (format & 0x80) elements.push([PACKED_COLOR, OTHER, 0])
  for (let set = 0; set < Math.min(8, (format >> 8) & 15); set++) {
    elements.push([[FLOAT2, FLOAT3, FLOAT4, FLOAT1][(format >>> (16 + set * 2)) & 3], TEXCOORD, set])
  }
  return elements
}

export function readVertexData(mesh: XObject<'Mesh'>, report: Report): VertexData {
  const count = mesh.positions.length / 3
  const result: VertexData = { uvs: [] }
  for (const block of [...childrenOf(mesh, 'DeclData').slice(0, 1), ...childrenOf(mesh, 'FVFData').slice(0, 1)]) {
    const elements = block.type === 'DeclData' ? declared(block) : flexible(block)
    const words = elements.reduce((sum, [type]) => sum + (TYPES[type]?.words ?? NaN), 0)
    const stride = block.data.length / count
    // A format's bits claim a position whether or not one is stored, so only the size tells.
    const skipped = stride - words
    if (!Number.isInteger(skipped) || skipped < 0 || (skipped > 0 && block.type === 'DeclData')) {
      report.warn(`a ${block.type} does not fit its mesh, and is left out`, block)
      continue
    }
    const data = new DataView(block.data.buffer)
    let offset = skipped
    const read = (type: ElementType, size: number): Float32Array =>
      new Float32Array(count * size).map((_, i) => {
        const value = i % size < type.size ? type.read(data, (Math.floor(i / size) * stride + offset) * 4, i % size) : 0
        return Number.isFinite(value) ? value : 0
      })
    for (const [code, usage, usageIndex] of elements) {
      const type = TYPES[code]
      if (usage === NORMAL && usageIndex === 0) result.normals ??= read(type, 3)
      if (usage === COLOR && usageIndex === 0) result.colors ??= read(type, 3)
      if (usage === TEXCOORD && type.size > 1 && result.uvs.length < MOST_UV_SETS) result.uvs.push(read(type, 2))
      offset += type.words
    }
  }
  return result
}
