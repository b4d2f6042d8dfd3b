import { TextureUtils, type BufferGeometry, type Material, type Texture } from 'three'

/** The bytes that a geometry's buffers take on the GPU. */
export function geometryBytes(geometry: BufferGeometry): number {
  // Interleaved attributes share one array.
  const arrays = new Set(Object.values(geometry.attributes).map((attribute) => attribute.array))
  if (geometry.index) arrays.add(geometry.index.array)
  return [...arrays].reduce((sum, array) => sum + array.byteLength, 0)
}

/** The bytes that a texture takes on the GPU, with its mipmaps. */
export function textureBytes(texture: Texture): number {
  const { width = 0, height = 0, depth = 1 } = (texture.image ?? {}) as Record<string, number | undefined>
  // A compressed file may stop short of the smallest levels.
  let levels = texture.generateMipmaps ? Infinity : texture.mipmaps.length
  let bytes = 0
  for (let w = width, h = height; w > 0 && h > 0; w = Math.max(1, w >> 1), h = Math.max(1, h >> 1)) {
    bytes +=
      TextureUtils.getByteLength(
        w,
        h,
        texture.format as Parameters<typeof TextureUtils.getByteLength>[2],
        texture.type,
      ) * depth
    if (--levels <= 0 || w * h === 1) break
  }
  return bytes
}

export function isTexture(value: unknown): value is Texture {
  return (value as Partial<Texture> | null | undefined)?.isTexture === true
}

export function texturesOf(material: Material): Texture[] {
  return Object.values(material).filter(isTexture)
}
