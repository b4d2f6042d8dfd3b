import { deflateSync, inflateSync } from 'fflate'
import { Digest } from './fingerprint.js'
import type { Survey } from './survey.js'

export const LARGEST_ATLAS = 4096
/** Direct light, the same without shadows, and indirect light. */
export const LAYERS = 3

/** "FLLM", as a little-endian word. */
const MAGIC = 0x4d4c4c46
const VERSION = 1
const HEADER = 32
const CHECKSUM_AT = 28
const MOST_CORNERS = 2 ** 24
/** DEFLATE cannot shrink anything by more than this. */
const BEST_RATIO = 1032

function checksum(bytes: Uint8Array): number {
  const digest = new Digest()
  for (let i = 0; i < bytes.length; i++) if (i < CHECKSUM_AT || i >= HEADER) digest.word(bytes[i])
  return digest.value
}

/** The light of one `<Lightmap>`, ready to be saved. */
export class LightmapBake {
  /** @internal */
  constructor(
    /** Of its atlas, in texels. */
    readonly width: number,
    readonly height: number,
    /** @internal */
    readonly fingerprint: Survey['fingerprint'],
    /** @internal For each corner of each receiver, in texels. */
    readonly uvs: Float32Array,
    /** @internal The layers, as RGB9_E5. */
    readonly texels: Uint32Array,
  ) {}

  /** The file that `<Lightmap src>` loads. */
  toBytes(): Uint8Array<ArrayBuffer> {
    const { width, height, fingerprint, uvs, texels } = this
    const count = uvs.length + texels.length
    const words = new Uint32Array(count)
    words.set(new Uint32Array(uvs.buffer, uvs.byteOffset, uvs.length))
    words.set(texels, uvs.length)
    // Neighbours' high bytes are alike, so the words are stored a byte at a time.
    const planes = new Uint8Array(count * 4)
    for (let k = 0; k < 4; k++) for (let i = 0; i < count; i++) planes[k * count + i] = words[i] >>> (k * 8)
    const body = deflateSync(planes)
    const bytes = new Uint8Array(HEADER + body.length)
    const view = new DataView(bytes.buffer)
    const header = [MAGIC, VERSION, width, height, uvs.length / 2, fingerprint.actors, fingerprint.lights]
    header.forEach((word, i) => view.setUint32(i * 4, word, true))
    bytes.set(body, HEADER)
    view.setUint32(CHECKSUM_AT, checksum(bytes), true)
    return bytes
  }
}

/** What is not as it was when a bake was made, if anything. */
export function changesSince(bake: LightmapBake, { receivers, fingerprint }: Survey): string | undefined {
  const corners = receivers.reduce((sum, piece) => sum + piece.corners.length, 0)
  const actors = bake.fingerprint.actors !== fingerprint.actors || bake.uvs.length !== corners * 2
  const lights = bake.fingerprint.lights !== fingerprint.lights
  return actors && lights ? 'static actors and lights' : actors ? 'static actors' : lights ? 'lights' : undefined
}

export function readBake(bytes: Uint8Array): LightmapBake {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  if (bytes.length < HEADER || view.getUint32(0, true) !== MAGIC) {
    throw new Error('it is not a lightmap. Save one with bake.toBytes()')
  }
  const [, version, width, height, corners, actors, lights, sum] = Array.from({ length: 8 }, (_, i) =>
    view.getUint32(i * 4, true),
  )
  if (version !== VERSION) {
    throw new Error(`it has format version ${version}, and this Footlight reads ${VERSION}. Upgrade, or bake it again`)
  }
  if (Math.max(width, height) > LARGEST_ATLAS || corners > MOST_CORNERS) {
    throw new Error(
      `it is too large: ${width} by ${height} texels and ${corners} corners, where the most is ` +
        `${LARGEST_ATLAS} each way and ${MOST_CORNERS}. Bake it again`,
    )
  }
  const count = corners * 2 + width * height * LAYERS
  const damaged = new Error('it is damaged or cut short. Copy it as binary, or bake it again')
  if (sum !== checksum(bytes) || width * height === 0 || count * 4 > bytes.length * BEST_RATIO) throw damaged
  // The spare byte shows a body that is longer than its header says.
  const planes = inflateSync(bytes.subarray(HEADER), { out: new Uint8Array(count * 4 + 1) })
  if (planes.length !== count * 4) throw damaged
  const words = new Uint32Array(count)
  for (let k = 0; k < 4; k++) for (let i = 0; i < count; i++) words[i] |= planes[k * count + i] << (k * 8)
  const uvs = new Float32Array(words.buffer, 0, corners * 2)
  return new LightmapBake(width, height, { actors, lights }, uvs, words.subarray(corners * 2))
}
