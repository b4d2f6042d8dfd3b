import {
  ClampToEdgeWrapping,
  DoubleSide,
  FrontSide,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  UnsignedByteType,
  type Texture,
} from 'three'
import { isTurnedOver } from '../assets/turned-over.js'
import type { MaterialDescription, Tiling } from './material-description.js'

/** The texture fields of a description, and whether each holds colours rather than numbers. */
export const MAPS = { map: true, specularMap: true, emissiveMap: true, normalMap: false, roughnessMap: false } as const

export type MapName = keyof typeof MAPS

const MATTE = 0.7
const GLOSSY = 0.45

/** Takes an 8-bit texture that does not say what it holds for sRGB, as r3f does with a colour map. */
export function assumeColor(texture: Texture): Texture {
  if (texture.colorSpace === NoColorSpace && texture.type === UnsignedByteType) texture.colorSpace = SRGBColorSpace
  return texture
}

/** Tiling belongs to a texture in three. A copy has its own, and shares the image on the GPU. */
export function tiled(texture: Texture, tiling: Tiling): Texture {
  const copy = texture.clone()
  copy.repeat.fromArray(typeof tiling === 'number' ? [tiling, tiling] : [...tiling])
  if (isTurnedOver(texture)) copy.repeat.y *= -1
  copy.wrapS = texture.wrapS === ClampToEdgeWrapping ? RepeatWrapping : texture.wrapS
  copy.wrapT = texture.wrapT === ClampToEdgeWrapping ? RepeatWrapping : texture.wrapT
  // The image stays on the GPU until every texture that shares it is disposed.
  const follow = (): void => copy.dispose()
  texture.addEventListener('dispose', follow)
  copy.addEventListener('dispose', () => texture.removeEventListener('dispose', follow))
  // A canvas that is drawn on again is flagged on the original alone.
  return Object.defineProperty(copy, 'version', { get: () => texture.version, set: () => {} })
}

/** Builds the material for a description whose textures have arrived. `copies` are its own, to be disposed with it. */
export function buildMaterial(
  description: MaterialDescription,
  textures: Partial<Record<MapName, Texture>>,
): { material: MeshStandardMaterial; copies: Texture[] } {
  const { tiling, normalTiling = tiling, specular, opacity = 1 } = description
  const copies: Texture[] = []
  const take = (name: MapName): Texture | null => {
    const texture = textures[name]
    if (!texture) return null
    if (MAPS[name]) assumeColor(texture)
    const repeats = name === 'normalMap' ? normalTiling : tiling
    return repeats === undefined ? texture : copies[copies.push(tiled(texture, repeats)) - 1]
  }
  // The physical material is dearer, and only its specular terms are wanted.
  const material =
    textures.specularMap || specular !== undefined ? new MeshPhysicalMaterial() : new MeshStandardMaterial()
  if (material instanceof MeshPhysicalMaterial) {
    material.specularColorMap = take('specularMap')
    material.specularColor.setScalar(specular ?? 1)
  }
  material.normalScale.setScalar(description.normalScale ?? 1)
  material.setValues({
    color: description.color ?? 'white',
    map: take('map'),
    normalMap: take('normalMap'),
    roughness: description.roughness ?? (textures.roughnessMap ? 1 : textures.specularMap ? GLOSSY : MATTE),
    roughnessMap: take('roughnessMap'),
    metalness: description.metalness ?? 0,
    emissive: description.emissive ?? (textures.emissiveMap ? 'white' : 'black'),
    emissiveIntensity: description.emissiveIntensity ?? 1,
    emissiveMap: take('emissiveMap'),
    opacity,
    transparent: opacity < 1,
    // Particles are drawn last, and would vanish behind glass.
    depthWrite: opacity >= 1,
    alphaTest: description.alphaTest ?? 0,
    side: description.doubleSided ? DoubleSide : FrontSide,
  })
  return { material, copies }
}
