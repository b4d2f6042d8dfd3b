import { Color, LinearSRGBColorSpace, MathUtils, MeshStandardMaterial, SRGBColorSpace } from 'three'
import { describe } from '../../formats/describe.js'
import type { FbxDocument } from '../../formats/fbx/document.js'
import type { FbxObject } from '../../formats/fbx/object.js'
import { textIn } from '../../formats/fbx/record.js'
import type { ImageUse } from '../model-files.js'
import type { ModelSource } from '../model.js'
import type { Surface } from './surface.js'
import { pathsOf, Textures } from './textures.js'

/** What a texture is connected to in Phong and Lambert, Maya's Stingray and Standard Surface, and 3ds Max's materials. */
const SLOTS = {
  color: /^DiffuseColor$|\|(TEX_color_map|baseColor|base_color_map)$/,
  normal: /^NormalMap$|\|(TEX_normal_map|normalCamera|norm_map)$/,
  bump: /^Bump$/,
  emissive: /^Emissive(Color|Factor)$|\|(TEX_emissive_map|emissionColor|emit_color_map)$/,
  occlusion: /\|(TEX_ao_map|ao_map)$/,
  // Blender puts roughness and metalness, unchanged, in slots that mean something else to others.
  blenderRoughness: /^ShininessExponent$/,
  blenderMetalness: /^ReflectionFactor$/,
  opacity: /^Transparen(tColor|cyFactor)$|\|(opacity|opacity_map|cutout_map)$/,
}
const BASE_COLORS = ['Maya|baseColor', 'Maya|base_color', '3dsMax|Parameters|base_color', '3dsMax|main|basecolor']
const ROUGHNESSES = ['Maya|specularRoughness', 'Maya|roughness', '3dsMax|Parameters|roughness']
const PLAIN = 0xcccccc

const unit = (value: number): number => MathUtils.clamp(value, 0, 1)
const isLambert = ({ record }: FbxObject): boolean => /lambert/i.test(textIn(record, 'ShadingModel'))

function opacityOf(object: FbxObject): number {
  if (object.sets('Opacity')) return unit(object.number('Opacity', 1))
  const [red, green, blue] = object.triple('TransparentColor', 1)
  // Exporters disagree about these two, and none means a material that cannot be seen.
  return unit(1 - (object.number('TransparencyFactor', 0) * (red + green + blue)) / 3) || 1
}

/** Makes each material once for each kind of mesh that it is on. */
export class Materials {
  private readonly textures: Textures
  private readonly made = new Map<FbxObject | undefined, Map<string, MeshStandardMaterial>>()
  private readonly wanted: (() => Promise<void>)[] = []

  constructor(
    private readonly document: FbxDocument,
    private readonly source: ModelSource,
  ) {
    this.textures = new Textures(document, source)
  }

  get(object: FbxObject | undefined, { colored, uvSets }: Surface): MeshStandardMaterial {
    const variants = this.made.get(object) ?? new Map<string, MeshStandardMaterial>()
    const textured = uvSets.length > 0 && object?.inputs.some(({ object: input }) => input.kind.endsWith('Texture'))
    const key = `${colored} ${textured && (uvSets.length === 1 || uvSets.join())}`
    if (!variants.has(key)) {
      const material = object ? this.plain(object) : new MeshStandardMaterial({ color: colored ? 'white' : PLAIN })
      material.vertexColors = colored
      if (object && textured) this.wanted.push(() => this.addTextures(material, object, uvSets))
      this.made.set(object, variants.set(key, material))
    }
    return variants.get(key)!
  }

  /** Left to the end, so that a file that is refused has decoded no image. */
  async loadTextures(): Promise<void> {
    await Promise.all(this.wanted.map((load) => load()))
  }

  private plain(object: FbxObject): MeshStandardMaterial {
    const base = BASE_COLORS.find((name) => object.sets(name))
    const space = base || this.document.fromBlender ? LinearSRGBColorSpace : SRGBColorSpace
    const color = (name: string, fallback: number, factor: number): Color => {
      const [red, green, blue] = object.triple(name, fallback).map((value) => unit(value * factor))
      return new Color().setRGB(red, green, blue, space)
    }
    const diffuse = object.sets('Diffuse') && !object.sets('DiffuseColor') ? 'Diffuse' : 'DiffuseColor'
    const opacity = opacityOf(object)
    return new MeshStandardMaterial({
      name: object.name,
      color: base ? color(base, 1, 1) : color(diffuse, 0.8, object.number('DiffuseFactor', 1)),
      emissive: color('EmissiveColor', 0, object.number('EmissiveFactor', 1)),
      roughness: unit(this.roughnessOf(object)),
      metalness: this.document.fromBlender && !isLambert(object) ? unit(object.number('ReflectionFactor', 0)) : 0,
      opacity,
      transparent: opacity < 1,
      depthWrite: opacity >= 1,
    })
  }

  private roughnessOf(object: FbxObject): number {
    const stated = ROUGHNESSES.find((name) => object.sets(name))
    if (stated) return object.number(stated, 1)
    if (isLambert(object)) return 1
    const shininess = Math.max(0, object.number(object.sets('Shininess') ? 'Shininess' : 'ShininessExponent', 20))
    if (this.document.fromBlender) return 1 - Math.sqrt(shininess) / 10
    const shines = object.number('SpecularFactor', 1) > 0 && Math.max(...object.triple('SpecularColor', 0.2)) > 0
    return shines ? (2 / (shininess + 2)) ** 0.25 : 1
  }

  private textureAt(material: FbxObject, slot: RegExp): FbxObject | undefined {
    const link = material.inputs.find(({ object, property }) => object.kind.endsWith('Texture') && slot.test(property))
    if (link?.object.kind !== 'LayeredTexture') return link?.object
    const layers = link.object.parts('Texture')
    if (layers.length > 1)
      this.source.warn(
        `the material ${describe(material.name)} shows only the first of its layered textures. Bake them into one.`,
      )
    return layers[0]
  }

  private async addTextures(material: MeshStandardMaterial, object: FbxObject, uvSets: string[]): Promise<void> {
    const load = async (texture: FbxObject | undefined, use: ImageUse) =>
      texture ? this.textures.load(texture, use, uvSets) : null
    const at = (slot: keyof typeof SLOTS): FbxObject | undefined => this.textureAt(object, SLOTS[slot])
    const [color, opacity, normal] = [at('color'), at('opacity'), at('normal')]
    const ownAlpha = color && opacity && pathsOf(color)[0] === pathsOf(opacity)[0]
    const { fromBlender } = this.document
    const [map, alphaMap, normalMap, bumpMap, emissiveMap, aoMap, roughnessMap, metalnessMap] = await Promise.all([
      load(color, 'color'),
      load(ownAlpha ? undefined : opacity, 'data'),
      load(normal, 'data'),
      load(normal ? undefined : at('bump'), 'data'),
      load(at('emissive'), 'color'),
      load(at('occlusion'), 'data'),
      load(fromBlender ? at('blenderRoughness') : undefined, 'data'),
      load(fromBlender ? at('blenderMetalness') : undefined, 'data'),
    ])
    material.setValues({ map, alphaMap, normalMap, bumpMap, emissiveMap, aoMap, roughnessMap, metalnessMap })
    if (roughnessMap) material.roughness = 1
    if (metalnessMap) material.metalness = 1
    if (map) material.color.setScalar(1)
    if (emissiveMap) material.emissive.setScalar(1)
    // Green points up the image, and V now runs down it.
    if (normalMap) material.normalScale.y = -1
    const hasAlpha: unknown = map?.userData.hasAlpha
    if (alphaMap || (map && ownAlpha && hasAlpha !== false))
      material.setValues({ transparent: true, depthWrite: false, opacity: 1 })
    else if (hasAlpha === true && !material.transparent) material.alphaTest = 0.5
  }
}
