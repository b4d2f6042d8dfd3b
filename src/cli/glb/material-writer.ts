import type { Document, Material as GltfMaterial, Texture as GltfTexture, TextureInfo } from '@gltf-transform/core'
import { KHRMaterialsEmissiveStrength, KHRMaterialsUnlit, KHRTextureTransform } from '@gltf-transform/extensions'
import {
  ClampToEdgeWrapping,
  FrontSide,
  MathUtils,
  Matrix3,
  MirroredRepeatWrapping,
  NearestFilter,
  RepeatWrapping,
  type Color,
  type Material,
  type MeshStandardMaterial,
  type Texture,
} from 'three'
import { reasonOf } from '../files.js'
import type { DiskSource } from '../model/disk-source.js'
import {
  decodePicture,
  encodePng,
  normalsOfBumps,
  packMetalRoughness,
  withAlpha,
  withGreenFlipped,
  type Picture,
} from './rasters.js'

/** Lines and points have materials with fewer properties. */
type Described = Material & Partial<Omit<MeshStandardMaterial, keyof Material>>
type Slot = 'BaseColor' | 'MetallicRoughness' | 'Normal' | 'Occlusion' | 'Emissive'
type Maybe<T> = T | null | undefined

const WRAPS = { [RepeatWrapping]: 10497, [ClampToEdgeWrapping]: 33071, [MirroredRepeatWrapping]: 33648 } as const
const FILTERS = { nearest: 9728, linear: 9729, trilinear: 9987 } as const

const unit = (value: number): number => MathUtils.clamp(value || 0, 0, 1)
const rgb = ({ r, g, b }: Color): [number, number, number] => [unit(r), unit(g), unit(b)]

/** Writes each material and image once. What three keeps in maps that glTF lacks is drawn into those that it has. */
export class MaterialWriter {
  private readonly materials = new Map<string, GltfMaterial>()
  private readonly images = new Map<string, GltfTexture | null>()

  constructor(
    private readonly document: Document,
    private readonly files: Pick<DiskSource, 'fileOf' | 'warn'>,
  ) {}

  write(material: Described, withTangents: boolean): GltfMaterial {
    // glTF's green points up the image. With no tangents, three takes it to point along V, which is down.
    const { x = 1, y = 1 } = material.normalScale ?? {}
    const greenIsDown = Boolean(material.normalMap) && (withTangents ? x * y < 0 : x * y > 0)
    const key = `${material.uuid} ${greenIsDown}`
    if (!this.materials.has(key)) this.materials.set(key, this.addMaps(material, this.describe(material), greenIsDown))
    return this.materials.get(key)!
  }

  private describe(material: Described): GltfMaterial {
    const { color, opacity, alphaTest, roughness, metalness = 0, emissive, emissiveIntensity = 1 } = material
    const written = this.document
      .createMaterial(material.name)
      .setBaseColorFactor([...(color ? rgb(color) : ([1, 1, 1] as const)), unit(opacity)])
      .setRoughnessFactor(unit(roughness ?? 1))
      .setMetallicFactor(unit(metalness))
      .setDoubleSided(material.side !== FrontSide)
    if (material.transparent) written.setAlphaMode('BLEND')
    else if (alphaTest > 0) written.setAlphaMode('MASK').setAlphaCutoff(alphaTest)
    if (roughness === undefined) {
      written.setExtension('KHR_materials_unlit', this.document.createExtension(KHRMaterialsUnlit).createUnlit())
    }
    if (emissive) {
      const glow = emissive.clone().multiplyScalar(emissiveIntensity)
      const strength = Math.max(1, glow.r, glow.g, glow.b)
      written.setEmissiveFactor(rgb(glow.multiplyScalar(1 / strength)))
      if (strength > 1) {
        const extension = this.document.createExtension(KHRMaterialsEmissiveStrength)
        written.setExtension(extension.extensionName, extension.createEmissiveStrength().setEmissiveStrength(strength))
      }
    }
    return written
  }

  private addMaps(material: Described, written: GltfMaterial, greenIsDown: boolean): GltfMaterial {
    const {
      map,
      alphaMap,
      roughnessMap,
      metalnessMap,
      normalMap,
      bumpMap,
      bumpScale = 1,
      aoMap,
      emissiveMap,
    } = material
    const attach = (slot: Slot, texture: Maybe<Texture>, image = this.copy(texture)): void => {
      if (!texture || !image) return
      written[`set${slot}Texture`](image)
      this.sample(texture, written[`get${slot}TextureInfo`]()!)
    }
    attach('BaseColor', map ?? alphaMap, (alphaMap && this.draw('alpha', [map, alphaMap], withAlpha)) ?? this.copy(map))
    if (roughnessMap?.source === metalnessMap?.source) attach('MetallicRoughness', roughnessMap)
    else
      attach(
        'MetallicRoughness',
        roughnessMap ?? metalnessMap,
        this.draw('metal', [roughnessMap, metalnessMap], packMetalRoughness),
      )
    if (bumpMap && !normalMap) {
      attach(
        'Normal',
        bumpMap,
        this.draw(`bump ${bumpScale}`, [bumpMap], ([bumps]) => normalsOfBumps(bumps!, bumpScale)),
      )
    }
    attach('Normal', normalMap, greenIsDown ? this.draw('flip', [normalMap], withGreenFlipped) : this.copy(normalMap))
    attach('Occlusion', aoMap)
    attach('Emissive', emissiveMap)
    if (normalMap) written.setNormalScale(material.normalScale?.x ?? 1)
    if (aoMap) written.setOcclusionStrength(unit(material.aoMapIntensity ?? 1))
    return written
  }

  private sample(texture: Texture, info: TextureInfo): void {
    info
      .setTexCoord(texture.channel)
      .setWrapS(WRAPS[texture.wrapS])
      .setWrapT(WRAPS[texture.wrapT])
      .setMagFilter(texture.magFilter === NearestFilter ? FILTERS.nearest : FILTERS.linear)
      .setMinFilter(FILTERS.trilinear)
    texture.updateMatrix()
    if (texture.matrix.equals(new Matrix3())) return
    // The matrix has `center` worked into its offset.
    const { elements } = texture.matrix
    const transform = this.document.createExtension(KHRTextureTransform).createTransform()
    transform.setOffset([elements[6], elements[7]]).setScale(texture.repeat.toArray()).setRotation(texture.rotation)
    info.setExtension(transform.extensionName, transform)
  }

  /** The texture's own file. */
  private copy(texture: Maybe<Texture>): GltfTexture | null {
    return texture ? this.image('copy', [texture], () => this.fileOf(texture)) : null
  }

  /** A new image, made from the pixels of others. */
  private draw(
    recipe: string,
    textures: Maybe<Texture>[],
    make: (pictures: (Picture | undefined)[]) => Picture,
  ): GltfTexture | null {
    const decode = (texture: Maybe<Texture>): Picture | undefined =>
      texture ? decodePicture(this.fileOf(texture)) : undefined
    return this.image(recipe, textures, () => encodePng(make(textures.map(decode))))
  }

  private image(recipe: string, textures: Maybe<Texture>[], make: () => Uint8Array): GltfTexture | null {
    const key = [recipe, ...textures.map((texture) => texture?.source.uuid)].join()
    if (!this.images.has(key)) {
      const names = textures.flatMap((texture) => texture?.name ?? [])
      try {
        const file = make()
        this.images.set(key, this.document.createTexture(names[0]).setImage(file))
      } catch (error) {
        this.files.warn(`the texture "${names.at(-1)}" is left out: ${reasonOf(error)}.`)
        this.images.set(key, null)
      }
    }
    return this.images.get(key)!
  }

  private fileOf(texture: Texture): Uint8Array {
    const file = this.files.fileOf(texture)
    if (!file) throw new Error('it comes from no image file')
    return file
  }
}
