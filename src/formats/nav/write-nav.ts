import type { GraphData } from './graph-data.js'
import { AT, checksumOf, FORM, MAGIC, VERSION, zigzag } from './nav-header.js'

/** An id and three coordinates of 9 bytes each, and a count. */
const MOST_NODE_BYTES = 40
const MOST_EDGE_BYTES = 4
const LARGEST_SHORT = 2 ** 30

/** Every number reads back bit for bit. The same graph always gives the same bytes. */
export function writeNav({ ids, positions, firstEdge, targets }: GraphData): Uint8Array {
  const bytes = new Uint8Array(AT.body + ids.length * MOST_NODE_BYTES + targets.length * MOST_EDGE_BYTES)
  const view = new DataView(bytes.buffer)
  let at: number = AT.body

  function varint(value: number): void {
    let rest = value
    for (; rest > 0x7f; rest >>>= 7) bytes[at++] = (rest & 0x7f) | 0x80
    bytes[at++] = rest
  }

  function float64(value: number): void {
    varint(FORM.float64)
    view.setFloat64(at, value, true)
    at += 8
  }

  function coordinate(value: number): void {
    const thousandths = Math.round(value * 1000) + 0
    if (Object.is(thousandths / 1000, value) && Math.abs(thousandths) < LARGEST_SHORT) {
      varint(FORM.thousandths + zigzag(thousandths))
    } else if (Math.fround(value) === value) {
      varint(FORM.float32)
      view.setFloat32(at, value, true)
      at += 4
    } else float64(value)
  }

  ids.forEach((id, node) => {
    const step = id - (node > 0 ? ids[node - 1] : -1)
    if (step > 0 && step < LARGEST_SHORT) varint(step)
    else float64(id)
    for (let axis = 0; axis < 3; axis++) coordinate(positions[node * 3 + axis])
    varint(firstEdge[node + 1] - firstEdge[node])
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) varint(zigzag(targets[edge] - node))
  })

  bytes.set(MAGIC)
  view.setUint32(AT.version, VERSION, true)
  view.setUint32(AT.length, at, true)
  view.setUint32(AT.nodes, ids.length, true)
  view.setUint32(AT.edges, targets.length, true)
  view.setUint32(AT.checksum, checksumOf(bytes.subarray(0, at)), true)
  return bytes.slice(0, at)
}
