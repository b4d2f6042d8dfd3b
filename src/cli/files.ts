import { randomUUID } from 'node:crypto'
import { access, constants, mkdir, open, readFile, rename, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { toError } from '../formats/describe.js'

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file. Check the path',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of the path is a file, not a folder',
  EEXIST: 'a part of the path is a file, not a folder',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
  EFBIG: 'it is larger than the system allows',
  ELOOP: 'it is a link that leads round in a circle',
  ENAMETOOLONG: 'its name is too long',
  EROFS: 'the disk is read-only',
  ERR_FS_FILE_TOO_LARGE: 'it is over 2 GB. Split it up',
}

/** Why something failed, as the end of a sentence without its full stop. */
export function reasonOf(thrown: unknown): string {
  const error: NodeJS.ErrnoException = toError(thrown)
  return REASONS[error.code ?? ''] ?? error.message.replace(/\.$/, '')
}

/** The same with its full stop, unless it asks a question. */
export const sentenceOf = (thrown: unknown): string => reasonOf(thrown).replace(/(?<!\?)$/, '.')

/** The same text for every path to one file, through links or in another case. Undefined where there is none. */
export const identityOf = (path: string): Promise<string | undefined> =>
  stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => undefined,
  )

export const isFolder = (path: string): Promise<boolean> =>
  stat(path).then(
    (found) => found.isDirectory(),
    () => false,
  )

export async function readWhole(path: string): Promise<ArrayBuffer> {
  // A pipe or a device might never end.
  const found = await stat(path)
  if (!found.isFile()) throw new Error(found.isDirectory() ? 'it is a folder. Name a file in it' : 'it is not a file')
  const bytes = await readFile(path)
  return bytes.byteLength === bytes.buffer.byteLength ? bytes.buffer : new Uint8Array(bytes).buffer
}

export async function readStart(path: string, length: number): Promise<Uint8Array> {
  // Opening a pipe would wait for its other end.
  if (!(await stat(path)).isFile()) throw new Error('it is not a file')
  const file = await open(path)
  try {
    const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, 0)
    return buffer.subarray(0, bytesRead)
  } finally {
    await file.close()
  }
}

/**
 * Makes the folders on the way. Whatever was at `path` stays until the new file is safely on the disk, and stays for
 * good if `wanted` then says no, which gives false.
 */
export async function writeWhole(path: string, bytes: Uint8Array, wanted = async () => true): Promise<boolean> {
  const old = await stat(path).catch(() => undefined)
  // Renaming would get round a file's being read-only, which is how some version control marks one as not ours.
  if (old) await access(path, constants.W_OK)
  await mkdir(dirname(path), { recursive: true })
  const draft = join(dirname(path), `.footlight-${randomUUID()}.tmp`)
  try {
    const file = await open(draft, 'wx')
    try {
      await file.writeFile(bytes)
      if (old) await file.chmod(old.mode)
      await file.sync()
    } finally {
      await file.close()
    }
    if (!(await wanted())) return false
    await rename(draft, path)
    return true
  } finally {
    await rm(draft, { force: true })
  }
}
