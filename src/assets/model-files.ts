import { NoColorSpace, RepeatWrapping, SRGBColorSpace, type Texture } from 'three'
import { toError } from '../formats/describe.js'
import { findFile, type Found } from './find-file.js'
import type { ModelSource } from './model.js'

/** Whether an image holds colours, or numbers such as normals. */
export type ImageUse = 'color' | 'data'

/** Keeps floors sharp at a slant, for little cost on any GPU. */
const ANISOTROPY = 4
const LONGEST_NAME_SHOWN = 200

/** The files that one model names. Each is looked for, decoded and warned of once. */
export class ModelFiles {
  private readonly images = new Map<string | ArrayBuffer, Promise<Texture | null>>()
  private readonly decoded = new Map<string, Promise<Texture>>()

  constructor(private readonly source: ModelSource) {}

  /** Reads a file by the path that an exporter wrote, from beside `from`, or gives undefined. */
  find(path: string, from = this.source.url): Promise<Found | undefined> {
    return findFile(path, from, this.source)
  }

  /** A new texture over the image at `path`, or null, with a warning, where it is missing or damaged. */
  texture(path: string, use: ImageUse, from = this.source.url): Promise<Texture | null> {
    if (path.trim() === '') return Promise.resolve(null)
    return this.make(`${from} ${path}`, path, use, async () => {
      const found = await this.find(path, from)
      if (!found) throw new Error('it was not found. Put it beside the model')
      if (!this.decoded.has(found.url)) this.decoded.set(found.url, this.source.decode(found.data))
      return this.decoded.get(found.url)!
    })
  }

  /** The same, for an image inside the model's own file. */
  embedded(data: ArrayBuffer, name: string, use: ImageUse): Promise<Texture | null> {
    return this.make(data, name, use, () => this.source.decode(data))
  }

  private async make(
    key: string | ArrayBuffer,
    name: string,
    use: ImageUse,
    load: () => Promise<Texture>,
  ): Promise<Texture | null> {
    const leaveOut = (error: unknown): null => {
      this.source.warn(`the texture "${name.slice(0, LONGEST_NAME_SHOWN)}" is left out: ${toError(error).message}.`)
      return null
    }
    if (!this.images.has(key)) this.images.set(key, load().catch(leaveOut))
    const texture = (await this.images.get(key))?.clone()
    if (!texture) return null
    texture.name = name.split(/[\\/]/).pop()!
    texture.colorSpace = use === 'color' ? SRGBColorSpace : NoColorSpace
    texture.wrapS = texture.wrapT = RepeatWrapping
    texture.anisotropy = ANISOTROPY
    return texture
  }
}
