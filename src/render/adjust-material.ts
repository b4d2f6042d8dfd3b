import { DoubleSide, FrontSide, MeshPhysicalMaterial, MeshStandardMaterial, type Material, type Texture } from 'three'
import { isTexture } from '../memory/sizes.js'
import { assumeColor, MAPS, tiled, type MapName } from './described-material.js'
import type { MaterialDescription } from './material-description.js'

function copyOf(own: Material, physical: boolean): Material {
  if (!physical || !(own instanceof MeshStandardMaterial) || own instanceof MeshPhysicalMaterial) return own.clone()
  const material = new MeshPhysicalMaterial()
  const { defines } = material
  MeshStandardMaterial.prototype.copy.call(material, own)
  return Object.assign(material, { defines })
}

/** A copy of one of a model's materials, with the fields that a description gives. */
export function adjustMaterial(
  own: Material,
  description: MaterialDescription,
  textures: Partial<Record<MapName, Texture>>,
): { material: Material; copies: Texture[] } {
  const { tiling, normalTiling = tiling, specular, opacity, doubleSided, emissive, normalScale } = description
  const { roughness, metalness, emissiveIntensity, alphaTest } = description
  const { specularMap, ...maps } = textures
  const material = copyOf(own, !!specularMap || (specular ?? 1) !== 1) as Material & Partial<MeshPhysicalMaterial>
  for (const name of Object.keys(textures) as MapName[]) if (MAPS[name]) assumeColor(textures[name]!)
  const given = { ...maps, specularColorMap: specularMap, roughness, metalness, emissiveIntensity, alphaTest, opacity }
  for (const [name, value] of Object.entries(given)) {
    if (value !== undefined && name in material) Object.assign(material, { [name]: value })
  }
  if (opacity !== undefined && opacity < 1) material.setValues({ transparent: true, depthWrite: false })
  if (doubleSided !== undefined) material.side = doubleSided ? DoubleSide : FrontSide
  if (specular !== undefined) material.specularColor?.setScalar(specular)
  if (normalScale !== undefined) material.normalScale?.multiplyScalar(normalScale)
  if (emissive !== undefined || maps.emissiveMap) material.emissive?.set(emissive ?? 'white')
  const copies: Texture[] = []
  for (const [name, texture] of Object.entries(material)) {
    const repeats = name === 'normalMap' ? normalTiling : tiling
    if (repeats === undefined || !isTexture(texture)) continue
    const [u, v] = typeof repeats === 'number' ? [repeats, repeats] : repeats
    const copy = tiled(texture, 1)
    copy.repeat.set(u, v).multiply(texture.repeat)
    copies.push(copy)
    Object.assign(material, { [name]: copy })
  }
  return { material, copies }
}
