import { DefaultLoadingManager } from 'three'

const MODEL = /\.(glb|gltf|fbx|obj|x)$/i

/** Files from the user's disk, which the game can read by URL until `close`. */
export interface Drop {
  /** The URL of each model among them. */
  readonly models: string[]
  close(): void
}

export const nameOf = (url: string): string => decodeURIComponent(url.slice(url.lastIndexOf('/') + 1))

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail))]
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const files: File[] = []
  // A folder gives its entries a hundred at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail))
    if (some.length === 0) return files
    files.push(...(await Promise.all(some.map(filesIn))).flat())
  }
}

/** The files that were dropped, and those inside dropped folders. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const read = async (item: DataTransferItem): Promise<(File | null)[]> => {
    const entry = item.webkitGetAsEntry()
    return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()]
  }
  return (await Promise.all([...items].map(read))).flat().filter((file) => file !== null)
}

/** Serves files by their names alone, so that a model finds its textures whatever folders it expects. */
export function serveFiles(files: readonly File[]): Drop {
  const folder = `dropped-${Math.random().toString(36).slice(2)}/`
  const blobs = new Map(files.map((file) => [file.name.toLowerCase(), URL.createObjectURL(file)]))
  DefaultLoadingManager.setURLModifier((url) => (url.includes(folder) && blobs.get(nameOf(url).toLowerCase())) || url)
  const models = files.filter(({ name }) => files.length === 1 || MODEL.test(name))
  return {
    models: models.map(({ name }) => folder + encodeURIComponent(name)),
    close: () => blobs.forEach((url) => URL.revokeObjectURL(url)),
  }
}
