import {
  ClampToEdgeWrapping,
  Color,
  LinearSRGBColorSpace,
  MathUtils,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  SRGBColorSpace,
  type Texture,
} from 'three'
import type { MapSlot, Mtl } from '../../formats/obj/parse-mtl.js'
import type { ImageUse, ModelFiles } from '../model-files.js'

const PLAIN_GREY = [0.8]
const HIGHEST_SHININESS = 1000
/** Below this a blended pixel is cut out, so that it casts no shadow. */
const CLEAR_ALPHA = 0.02
const CUT_OUT_ALPHA = 0.5

const unit = (value: number): number => MathUtils.clamp(value, 0, 1)
const isBlack = (color?: number[]): boolean => color?.every((value) => value <= 0) === true

function roughnessOf({ pr, ns, ks, illum }: Mtl['values']): number {
  if (pr) return unit(pr[0])
  if (!ns || isBlack(ks) || (illum && illum[0] < 2)) return 1
  // The inverse of how Blender writes it.
  return 1 - Math.sqrt(unit(ns[0] / HIGHEST_SHININESS))
}

/** Without its PBR option, Blender marks a metal with a model that reflects, and writes how much as the ambient colour. */
function metalnessOf({ pm, ka, illum }: Mtl['values'], fromBlender: boolean): number {
  const reflects = fromBlender && (illum?.[0] === 3 || illum?.[0] === 6)
  return unit((pm ?? (reflects ? ka : undefined))?.[0] ?? 0)
}

/** `Tr` is transparency, but some exporters mean opacity by it, and nobody means a material to vanish. */
const opacityOf = ({ d, tr }: Mtl['values']): number => unit(d ? d[0] : tr && tr[0] < 1 ? 1 - tr[0] : 1)

function baseOf({ pc, pcr, ps, aniso, anisor }: Mtl['values']): MeshStandardMaterial {
  const [clearcoat, clearcoatRoughness, sheen, anisotropy, turn] = [pc, pcr, ps, aniso, anisor].map((each) =>
    unit(each?.[0] ?? 0),
  )
  if (clearcoat + sheen + anisotropy === 0) return new MeshStandardMaterial()
  const anisotropyRotation = turn * 2 * Math.PI
  return new MeshPhysicalMaterial({
    clearcoat,
    clearcoatRoughness,
    sheen,
    sheenColor: 'white',
    anisotropy,
    anisotropyRotation,
  })
}

/** Makes the material that a library at `from` describes. */
export async function makeMaterial(
  { values, maps, fromBlender }: Mtl,
  from: string,
  files: ModelFiles,
): Promise<MeshStandardMaterial> {
  const load = async (slot: MapSlot, use: ImageUse = 'data'): Promise<Texture | null> => {
    const map = maps[slot]
    const texture = map ? await files.texture(map.path, use, from) : null
    if (!map || !texture) return null
    texture.repeat.set(...map.scale)
    // The options speak of a V that runs up.
    texture.offset.set(map.offset[0], 1 - map.scale[1] - map.offset[1])
    if (map.clamp) texture.wrapS = texture.wrapT = ClampToEdgeWrapping
    return texture
  }
  const colorOf = ([r, g = r, b = r]: number[]): Color =>
    new Color().setRGB(unit(r), unit(g), unit(b), fromBlender ? LinearSRGBColorSpace : SRGBColorSpace)
  const alphaInColor = maps.alpha !== undefined && maps.alpha.path === maps.color?.path
  const [map, emissiveMap, alphaMap, roughnessMap, metalnessMap, aoMap, normalMap, bumpMap] = await Promise.all([
    load('color', 'color'),
    load('emissive', 'color'),
    alphaInColor ? null : load('alpha'),
    ...(['roughness', 'metalness', 'occlusion', 'normal', 'bump'] as const).map((slot) => load(slot)),
  ])
  const material = baseOf(values)
  material.setValues({ map, emissiveMap, alphaMap, roughnessMap, metalnessMap, aoMap, normalMap, bumpMap })
  // Maya writes black for a colour that a map replaces.
  const tint = maps.color && isBlack(values.kd) ? undefined : values.kd
  material.color = colorOf(tint ?? (map ? [1] : PLAIN_GREY))
  const glow = emissiveMap && isBlack(values.ke ?? [0]) ? [1] : (values.ke ?? [0])
  material.emissiveIntensity = Math.max(1, ...glow.slice(0, 3))
  material.emissive = colorOf(glow.map((value) => value / material.emissiveIntensity))
  material.roughness = roughnessMap ? 1 : roughnessOf(values)
  material.metalness = metalnessMap ? 1 : metalnessOf(values, fromBlender)
  // With no tangents, three takes green to point along V, which now runs down.
  if (normalMap) material.normalScale.set(maps.normal!.strength, -maps.normal!.strength)
  material.bumpScale = maps.bump?.strength ?? 1
  material.opacity = opacityOf(values)
  const masked = alphaMap !== null || (alphaInColor && map !== null && map.userData.hasAlpha !== false)
  material.transparent = masked || material.opacity < 1
  material.depthWrite = !material.transparent
  if (masked) material.alphaTest = CLEAR_ALPHA
  else if (map?.userData.hasAlpha && !material.transparent) material.alphaTest = CUT_OUT_ALPHA
  return material
}
