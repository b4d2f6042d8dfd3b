import { ClampToEdgeWrapping, MathUtils, type Texture } from 'three'
import type { FbxDocument } from '../../formats/fbx/document.js'
import type { FbxObject } from '../../formats/fbx/object.js'
import { asText, child, textIn } from '../../formats/fbx/record.js'
import { ModelFiles, type ImageUse } from '../model-files.js'
import type { ModelSource } from '../model.js'

/** The paths that a texture or its video has for the image, the relative ones first. */
export function pathsOf(object: FbxObject): string[] {
  const records = [object, ...object.parts('Video')].map(({ record }) => record)
  const paths = ['RelativeFilename', 'FileName', 'Filename'].flatMap((name) =>
    records.map((each) => textIn(each, name)),
  )
  return paths.filter((path) => path.trim() !== '')
}

function fromBase64(text: string): Uint8Array {
  const binary = atob(text)
  return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i))
}

function contentOf(video: FbxObject): ArrayBuffer | undefined {
  const record = child(video.record, 'Content')
  let parts
  try {
    parts = record?.values.map((value) => (value instanceof Uint8Array ? value : fromBase64(asText(value)))) ?? []
  } catch {
    throw video.damaged('has an image that is not base64', record)
  }
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0))
  let at = 0
  for (const part of parts) bytes.set(part, (at += part.length) - part.length)
  return bytes.length > 0 ? bytes.buffer : undefined
}

/** The images of a file, inside it or beside it. */
export class Textures {
  private readonly files: ModelFiles
  /** By video and by path, since an image that several videos show is stored in only one. */
  private readonly embedded = new Map<FbxObject | string, ArrayBuffer>()

  constructor({ objects }: FbxDocument, source: ModelSource) {
    this.files = new ModelFiles(source)
    for (const video of objects) {
      const content = video.kind === 'Video' && contentOf(video)
      if (content) for (const key of [video, ...pathsOf(video)]) this.embedded.set(key, content)
    }
  }

  /** `uvSets` names the UV sets of the mesh that it is for. */
  async load(object: FbxObject, use: ImageUse, uvSets: string[]): Promise<Texture | null> {
    const paths = pathsOf(object)
    const content = [...object.parts('Video'), ...paths].map((key) => this.embedded.get(key)).find(Boolean)
    const [u, v] = object.triple('Translation')
    const [width, height] = object.triple('Scaling', 1)
    const angle = object.triple('Rotation')[2] * MathUtils.DEG2RAD
    const texture = await (content
      ? this.files.embedded(content, paths[0] ?? object.name, use)
      : this.files.texture(paths[0] ?? '', use))
    if (!texture) return null
    texture.channel = Math.max(0, uvSets.indexOf(asText(object.values('UVSet')[0])))
    if (object.number('WrapModeU', 0)) texture.wrapS = ClampToEdgeWrapping
    if (object.number('WrapModeV', 0)) texture.wrapT = ClampToEdgeWrapping
    // The file measures from the image's bottom left corner, and we from the top left.
    texture.offset.set(u - Math.sin(angle) * height, 1 - v - Math.cos(angle) * height)
    texture.repeat.set(width, height)
    texture.rotation = angle
    return texture
  }
}
