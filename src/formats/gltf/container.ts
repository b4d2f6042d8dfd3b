import { decodeText } from '../decode-text.js'
import { damaged } from './json.js'

export interface Container {
  readonly json: unknown
  /** A GLB's own buffer. */
  readonly binary?: Uint8Array
}

const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942]
const [HEADER_BYTES, CHUNK_HEADER_BYTES] = [12, 8]

export function refuseVersion(version: string | number): never {
  const fix = Number(version) < 2 ? 'Upgrade it with gltf-pipeline, or export' : 'Export'
  throw new Error(`it is glTF ${version}, and only 2.0 is read. ${fix} it as glTF 2.0`)
}

/** Where text stops being JSON. `JSON.parse` says so in some engines only. */
async function findMistake(text: string): Promise<{ offset: number; line: number; column: number; cause: string }> {
  const { visit, printParseErrorCode } = await import('jsonc-parser')
  let mistake = { offset: 0, line: 1, column: 1, cause: 'nested too deeply' }
  try {
    visit(
      text,
      {
        onError(code, offset, _length, line, column) {
          const words = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&')
          const cause = offset >= text.trimEnd().length ? 'it is cut short' : words.toLowerCase()
          mistake = { offset, line: line + 1, column: column + 1, cause }
          throw new Error(cause)
        },
      },
      { disallowComments: true },
    )
  } catch {
    // The first mistake is the only sure one.
  }
  return mistake
}

async function parseJson(bytes: Uint8Array, start?: number): Promise<unknown> {
  // Some exporters pad with zeros where the format asks for spaces.
  let text = decodeText(bytes)
  let end = text.length
  while (text[end - 1] === '\0') end--
  text = text.slice(0, end)
  try {
    return JSON.parse(text)
  } catch {
    const { offset, line, column, cause } = await findMistake(text)
    if (start === undefined)
      throw new Error(`its JSON is wrong at line ${line}, column ${column}: ${cause}. Mend it, or export it again`)
    return damaged(
      `its JSON is wrong at byte ${start + new TextEncoder().encode(text.slice(0, offset)).length}: ${cause}`,
    )
  }
}

/** Opens a .gltf or a .glb. */
export async function openContainer(data: ArrayBuffer): Promise<Container> {
  const bytes = new Uint8Array(data)
  const view = new DataView(data)
  const word = (at: number): number => view.getUint32(at, true)
  if (bytes.length < 4 || word(0) !== MAGIC) return { json: await parseJson(bytes) }
  if (bytes.length < HEADER_BYTES) damaged(`it is cut short at byte ${bytes.length}, in its header`)
  if (word(4) === 1) refuseVersion('1.0')
  if (word(4) !== 2) damaged(`at byte 4 it gives its version as ${word(4)}, not 2`)
  const length = word(8)
  if (length > bytes.length) damaged(`it is cut short at byte ${bytes.length} of ${length}`)
  const chunkAt = (at: number): Uint8Array => {
    const start = at + CHUNK_HEADER_BYTES
    if (start + word(at) > length)
      damaged(`the chunk at byte ${at} claims ${word(at)} bytes, and ${length - start} are left`)
    return bytes.subarray(start, start + word(at))
  }
  if (length < HEADER_BYTES + CHUNK_HEADER_BYTES) damaged(`at byte 8 it gives its length as only ${length}`)
  if (word(HEADER_BYTES + 4) !== JSON_CHUNK) damaged(`the chunk at byte ${HEADER_BYTES} is not JSON`)
  const text = chunkAt(HEADER_BYTES)
  const json = await parseJson(text, text.byteOffset)
  const next = text.byteOffset + text.length
  const hasBinary = next + CHUNK_HEADER_BYTES <= length && word(next + 4) === BINARY_CHUNK
  return { json, binary: hasBinary ? chunkAt(next) : undefined }
}
