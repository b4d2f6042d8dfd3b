import { deflateSync, inflateSync } from 'fflate'
import { checksumOf } from '../nav/nav-header.js'
import { finestCell, LIMITS, SETTING_NAMES, type BuildSettings } from './settings.js'

/** A built mesh. It keeps its triangles, to put feet on the floor and to make tiles again round obstacles. */
export interface NavMeshData {
  readonly settings: BuildSettings
  /** Nine numbers for each, in the world. */
  readonly triangles: Float32Array
  /** In Detour's form. */
  readonly tiles: readonly Uint8Array[]
}

export const MOST_TRIANGLES = 2_000_000
export const MOST_TILES = 16_384
const MOST_BYTES = 2 ** 28
/** Deflate packs no tighter than this. */
const BEST_RATIO = 1032

/** As in PNG, the first byte is not text and the line endings show whether something has converted them. */
const MAGIC = [0x89, 0x4e, 0x4d, 0x53, 0x0d, 0x0a, 0x1a, 0x0a]
const VERSION = 1
/**
 * The offsets of little-endian 32-bit numbers, then of the settings as 64-bit floats. The first three are as in a .nav.
 * The body is deflated: the triangles, the length of each tile, and the tiles.
 */
const AT = { version: 8, checksum: 12, length: 16, triangles: 20, tiles: 24, unpacked: 28, settings: 32, body: 72 }
const TRIANGLE_BYTES = 36
const TILE_HEADER_BYTES = 100

const damaged = (how: string): Error => new Error(`it is ${how}. Copy it as binary, or save it again`)

export function writeNavMesh({ settings, triangles, tiles }: NavMeshData): Uint8Array {
  const lengths = Uint32Array.from(tiles, (tile) => tile.length)
  const parts = [triangles, lengths, ...tiles]
  const body = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0))
  let at = 0
  for (const { buffer, byteOffset, byteLength } of parts) {
    body.set(new Uint8Array(buffer, byteOffset, byteLength), at)
    at += byteLength
  }
  const packed = deflateSync(body)
  const bytes = new Uint8Array(AT.body + packed.length)
  const view = new DataView(bytes.buffer)
  bytes.set(MAGIC)
  bytes.set(packed, AT.body)
  view.setUint32(AT.version, VERSION, true)
  view.setUint32(AT.length, bytes.length, true)
  view.setUint32(AT.triangles, triangles.length / 9, true)
  view.setUint32(AT.tiles, tiles.length, true)
  view.setUint32(AT.unpacked, body.length, true)
  SETTING_NAMES.forEach((name, i) => view.setFloat64(AT.settings + i * 8, settings[name], true))
  view.setUint32(AT.checksum, checksumOf(bytes), true)
  return bytes
}

function checkHeader(bytes: Uint8Array, word: (at: number) => number): void {
  const matches = (count: number): boolean => MAGIC.slice(0, count).every((byte, i) => byte === bytes[i])
  if (!matches(4)) throw new Error('it is not a navmesh. Make one with toBytes() on the ref of a <NavMesh>')
  if (bytes.length < AT.body) throw damaged(`cut short at byte ${bytes.length}, in its header`)
  if (!matches(MAGIC.length)) throw damaged('damaged, as when line endings are converted')
  if (word(AT.version) !== VERSION) {
    throw new Error(
      `it has format version ${word(AT.version)}, and this Footlight reads ${VERSION}. Upgrade, or save it again`,
    )
  }
  if (bytes.length < word(AT.length)) throw damaged(`cut short at byte ${bytes.length} of ${word(AT.length)}`)
  if (word(AT.checksum) !== checksumOf(bytes)) throw damaged('damaged: its checksum does not match')
}

/** What it throws continues a sentence that names the file. */
export function readNavMesh(bytes: Uint8Array): NavMeshData {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const word = (at: number): number => view.getUint32(at, true)
  checkHeader(bytes, word)
  const settings = Object.fromEntries(
    SETTING_NAMES.map((name, i) => [name, view.getFloat64(AT.settings + i * 8, true)]),
  ) as BuildSettings
  const inRange = SETTING_NAMES.every((name) => settings[name] >= LIMITS[name][0] && settings[name] <= LIMITS[name][1])
  if (!inRange || settings.cellSize < finestCell(settings.agentRadius))
    throw damaged('damaged: a setting is out of range')
  const [triangleCount, tileCount, size] = [AT.triangles, AT.tiles, AT.unpacked].map(word)
  if (triangleCount > MOST_TRIANGLES || tileCount > MOST_TILES || size > MOST_BYTES) {
    throw new Error(
      `it is too large. The most is ${MOST_TRIANGLES} triangles, ${MOST_TILES} tiles and ${MOST_BYTES} bytes unpacked`,
    )
  }
  const miscounted = damaged('damaged: its counts do not match its contents')
  let at = triangleCount * TRIANGLE_BYTES + tileCount * 4
  if (triangleCount * tileCount === 0 || at > size || size > bytes.length * BEST_RATIO) throw miscounted
  // The spare byte shows a body that is longer than its header says.
  const out = new Uint8Array(size + 1)
  if (inflateSync(bytes.subarray(AT.body), { out }).length !== size) throw miscounted
  const lengths = new Uint32Array(out.buffer, triangleCount * TRIANGLE_BYTES, tileCount)
  const tiles = Array.from(lengths, (length) => out.subarray(at, (at += length)))
  if (at !== size || lengths.some((length) => length < TILE_HEADER_BYTES)) throw miscounted
  return { settings, triangles: new Float32Array(out.buffer, 0, triangleCount * 9), tiles }
}
