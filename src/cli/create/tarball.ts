import { promisify } from 'node:util'
import { gzip } from 'node:zlib'

const BLOCK = 512
/** The bytes that a ustar header has for a file's name, and for the folders before it. */
const NAME_BYTES = 100
const PREFIX_BYTES = 155
/** The date that npm gives every packed file, in seconds, so that the same files give the same tarball. */
const PACKED_AT = 499_162_500

function headerOf(path: string, size: number): Buffer {
  const slash = path.lastIndexOf('/')
  const [prefix, name] = [path.slice(0, slash), path.slice(slash + 1)]
  if (Buffer.byteLength(name) > NAME_BYTES || Buffer.byteLength(prefix) > PREFIX_BYTES)
    throw new Error(`"${path}" is too long a path for a tarball`)
  const header = Buffer.alloc(BLOCK)
  const octal = (value: number, at: number, digits: number) => header.write(value.toString(8).padStart(digits, '0'), at)
  header.write(name, 0)
  octal(0o644, 100, 7)
  octal(0, 108, 7)
  octal(0, 116, 7)
  octal(size, 124, 11)
  octal(PACKED_AT, 136, 11)
  // The checksum counts its own field as spaces. After it comes the type: a plain file.
  header.write('        0', 148)
  header.write('ustar\x0000', 257)
  header.write(prefix, 345)
  const checksum = header.reduce((sum, byte) => sum + byte, 0)
  header.write(`${checksum.toString(8).padStart(6, '0')}\0`, 148)
  return header
}

/** A package as npm packs it. `npm pack` itself would run the package's build, which an installed copy cannot. */
export function tarballOf(files: ReadonlyMap<string, Uint8Array>): Promise<Uint8Array> {
  const parts = [...files].flatMap(([path, bytes]) => [
    headerOf(`package/${path}`, bytes.length),
    bytes,
    Buffer.alloc((BLOCK - (bytes.length % BLOCK)) % BLOCK),
  ])
  return promisify(gzip)(Buffer.concat([...parts, Buffer.alloc(2 * BLOCK)]))
}
