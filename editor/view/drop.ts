import { Box3 } from 'three'
import { Assets } from '../../src/assets/assets.js'
import { MODEL } from '../../src/assets/model-asset.js'
import { fileNameOf, isOfKind } from '../../src/editing/file-names.js'
import { toError } from '../../src/formats/describe.js'
import { isModel, isSound, layOut, type DroppedFile } from './lay-out.js'
import type { Spot } from './lens.js'
import { addAt } from './placing.js'
import { tidy } from './pose.js'
import type { View } from './view.js'
import { DRAG_TYPE, type NewThing } from './viewport-handle.js'

const MOST_FILES = 200

export const canDrop = ({ types }: DataTransfer): boolean => types.includes(DRAG_TYPE) || types.includes('Files')

function isThing(value: unknown): value is NewThing {
  return value instanceof Object && typeof (value as Partial<NewThing>).type === 'string'
}

async function collect(entry: FileSystemEntry, files: DroppedFile[]): Promise<void> {
  if (files.length > MOST_FILES || entry.name.startsWith('.')) return
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))
    return void files.push({ name: entry.fullPath.slice(1), arrayBuffer: () => file.arrayBuffer() })
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const next = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle))
  for (let some; (some = await next()).length > 0;) for (const each of some) await collect(each, files)
}

/** Takes an entry from the panels, or files and folders. It never rejects. */
export async function drop(view: View, spot: Spot, data: DataTransfer): Promise<void> {
  try {
    if (data.types.includes(DRAG_TYPE)) {
      const thing: unknown = JSON.parse(data.getData(DRAG_TYPE))
      return void (isThing(thing) && addAt(view, spot, thing))
    }
    // The browser empties `data` at the first await.
    const items = Array.from(data.items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }))
    const files: DroppedFile[] = []
    for (const { entry, file } of items) {
      if (entry?.isDirectory) await collect(entry, files)
      else if (file) files.push(file)
    }
    await dropFiles(view, spot, files)
  } catch (error) {
    view.session.tell('error', `Nothing was added: ${toError(error).message}`)
  }
}

/** Puts the files beside the level, and adds each model or sound among them. */
export async function dropFiles(view: View, spot: Spot, files: readonly DroppedFile[]): Promise<void> {
  const { session } = view
  const isWanted = ({ name }: { name: string }): boolean => isModel(name) || isSound(name)
  if (files.length > MOST_FILES)
    return session.tell('error', `Nothing was added: drop at most ${MOST_FILES} files at once.`)
  if (!files.some(isWanted))
    return session.tell(
      'error',
      'Nothing was added: drop a glTF, GLB, FBX, OBJ or .x model with its textures, or a sound.',
    )
  const paths: string[] = []
  for (const { name, bytes } of await layOut(session, files)) {
    const path = await session.upload(name, bytes)
    if (path === undefined) return
    if (isWanted({ name })) paths.push(path)
  }
  view.live.retry()
  view.copied.emit()
  for (const path of paths) {
    // Many a download has a "scene.gltf", in a folder that is named for what it is.
    const name = fileNameOf(path.replace(/\/scene\.\w+$/, '').replace(/\.\w+$/, ''))
    if (isOfKind(path, 'sound')) addAt(view, spot, { type: 'Sound', props: { name, src: path, position: [0, 1, 0] } })
    else await addModel(view, spot, name, path)
  }
}

/** Reads it first, to stand it on the surface wherever its origin is. The log says why one cannot be read. */
async function addModel(view: View, spot: Spot, name: string, path: string): Promise<void> {
  const lease = view.engine.system(Assets).acquire(MODEL, view.live.modelUrl(view.session.urlOf(path)))
  const asset = lease.value
  if (!asset.settled) await new Promise<void>((resolve) => asset.onSettled(resolve))
  // Its arrival is still being committed.
  await Promise.resolve()
  if (asset.value && !view.engine.disposed) {
    const bounds = new Box3().setFromObject(asset.value.scene)
    const lift = bounds.isEmpty() ? 0 : tidy(-bounds.min.y, 100)
    addAt(view, spot, { type: 'Actor', props: { name, model: path, position: [0, lift, 0] } })
    view.settle()
  }
  lease.release()
}
