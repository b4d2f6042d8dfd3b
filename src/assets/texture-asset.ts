import { NoColorSpace, SRGBColorSpace, type ColorSpace, type Texture } from 'three'
import type { AssetType } from './asset.js'

function textureAsset(colorSpace: ColorSpace): AssetType<Texture> {
  return {
    noun: 'texture',
    key: `texture:${colorSpace}`,
    async load(context) {
      const [file, { loadTexture }] = await Promise.all([context.read(context.url), import('./image.js')])
      return loadTexture(file, colorSpace, context)
    },
  }
}

/** An image of colours. */
export const COLOR_TEXTURE: AssetType<Texture> = /* @__PURE__ */ textureAsset(SRGBColorSpace)
/** An image of numbers, such as normals or roughness. */
export const DATA_TEXTURE: AssetType<Texture> = /* @__PURE__ */ textureAsset(NoColorSpace)
