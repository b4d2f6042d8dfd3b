import { readdir } from 'node:fs/promises'
import { fileURLToPath, pathToFileURL } from 'node:url'
import type { Texture } from 'three'
import { decodeImage } from '../../assets/image.js'
import type { ModelSource } from '../../assets/model.js'
import type { Input } from '../file-kind.js'
import { reasonOf } from '../files.js'

/** Gives a reader its files from the disk, and remembers the file behind each texture. */
export class DiskSource implements ModelSource {
  readonly url: string
  readonly renderer = null
  private readonly images = new Map<Texture['source'], Uint8Array>()

  constructor(private readonly input: Input) {
    this.url = pathToFileURL(input.path).href
  }

  // These are properties, so that a reader may copy them into a source of its own.
  readonly read = async (url: string): Promise<ArrayBuffer> => {
    if (/^data:/i.test(url)) return (await fetch(url)).arrayBuffer()
    const place = new URL(url, this.url)
    if (place.protocol !== 'file:' || place.host !== new URL(this.url).host) {
      throw new Error('footlight reads no network. Put the file beside the model')
    }
    return this.input.read(fileURLToPath(place)).catch((error: unknown) => {
      throw new Error(reasonOf(error))
    })
  }

  readonly list = (folder: string): Promise<string[]> => readdir(new URL(folder))

  readonly decode = async (data: ArrayBuffer): Promise<Texture> => {
    const texture = await decodeImage(data, false)
    this.images.set(texture.source, new Uint8Array(data))
    return texture
  }

  readonly warn = (message: string): void => this.input.warn(message)

  /** The image file that a texture, or the one it was cloned from, was decoded from. */
  fileOf(texture: Texture): Uint8Array | undefined {
    return this.images.get(texture.source)
  }
}
