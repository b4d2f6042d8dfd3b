import { FARTHEST, MOST_EDGES, MOST_NODES, type GraphData } from './graph-data.js'
import { AT, checksumOf, FORM, MAGIC, unzigzag, VERSION } from './nav-header.js'

const AGAIN = 'Copy or convert it again'
const LEAST_NODE_BYTES = 5
const LONGEST_VARINT = 5

function checkHeader(bytes: Uint8Array, view: DataView): void {
  if (bytes.subarray(0, MAGIC.length).some((byte, i) => byte !== MAGIC[i])) {
    throw new Error(`its magic number is damaged, as when line endings are converted. Treat it as binary. ${AGAIN}`)
  }
  if (bytes.length < AT.body) throw new Error(`it is cut short at byte ${bytes.length}, in its header. ${AGAIN}`)
  const version = view.getUint32(AT.version, true)
  if (version > VERSION) {
    throw new Error(
      `it is version ${version} of the .nav format, and this Footlight reads up to version ${VERSION}. ` +
        'Update Footlight, or convert the Lua file again',
    )
  }
  if (version === 0) throw new Error(`it is damaged: there is no version 0. ${AGAIN}`)
  const length = view.getUint32(AT.length, true)
  if (bytes.length < length) throw new Error(`it is cut short at byte ${bytes.length} of ${length}. ${AGAIN}`)
  if (bytes.length > length) throw new Error(`it is damaged: it should end at byte ${length}, and goes on. ${AGAIN}`)
  if (view.getUint32(AT.checksum, true) !== checksumOf(bytes)) {
    throw new Error(`it is damaged: its checksum does not match. ${AGAIN}`)
  }
}

/** What it throws continues a sentence that names the file. A right checksum is not taken for a right body. */
export function readNav(bytes: Uint8Array): GraphData {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  checkHeader(bytes, view)
  let at: number = AT.body

  function fail(cause: string): never {
    throw new Error(`it is damaged at byte ${at}: ${cause}. ${AGAIN}`)
  }

  function take(count: number): number {
    if (at + count > bytes.length) fail('it ends within a node')
    at += count
    return at - count
  }

  function varint(): number {
    let value = 0
    for (let i = 0, scale = 1; i < LONGEST_VARINT; i++, scale *= 0x80) {
      const byte = bytes[take(1)]
      value += (byte & 0x7f) * scale
      if (byte < 0x80) return value
    }
    return fail('a number is too long')
  }

  function coordinate(): number {
    const form = varint()
    if (form >= FORM.thousandths) return unzigzag(form - FORM.thousandths) / 1000
    const value = form === FORM.float32 ? view.getFloat32(take(4), true) : view.getFloat64(take(8), true)
    return Math.abs(value) <= FARTHEST ? value : fail(`a coordinate is ${value}`)
  }

  const [nodes, edges] = [view.getUint32(AT.nodes, true), view.getUint32(AT.edges, true)]
  if (nodes * LEAST_NODE_BYTES + edges > bytes.length - at)
    fail(`it is too short for ${nodes} nodes and ${edges} edges`)
  if (nodes > MOST_NODES || edges > MOST_EDGES) {
    throw new Error(`it has over ${MOST_NODES} nodes or ${MOST_EDGES} edges. Split the graph up`)
  }
  const ids = new Float64Array(nodes)
  const positions = new Float64Array(nodes * 3)
  const firstEdge = new Int32Array(nodes + 1)
  const targets = new Int32Array(edges)
  for (let node = 0; node < nodes; node++) {
    const step = varint()
    const id = step === FORM.float64 ? view.getFloat64(take(8), true) + 0 : (node > 0 ? ids[node - 1] : -1) + step
    if (!Number.isSafeInteger(id) || (node > 0 && id <= ids[node - 1]))
      fail(`the id ${id} is out of order or not whole`)
    ids[node] = id
    for (let axis = 0; axis < 3; axis++) positions[node * 3 + axis] = coordinate()
    const end = firstEdge[node] + varint()
    if (end > edges) fail('it has more edges than its header says')
    firstEdge[node + 1] = end
    for (let edge = firstEdge[node]; edge < end; edge++) {
      const target = node + unzigzag(varint())
      if (target < 0 || target >= nodes) fail(`node ${id} has an edge to no node`)
      targets[edge] = target
    }
  }
  if (firstEdge[nodes] !== edges || at !== bytes.length) fail('its nodes and edges are not as many as its header says')
  return { ids, positions, firstEdge, targets }
}
