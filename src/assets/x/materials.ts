import { Color, MeshStandardMaterial, SRGBColorSpace, type Texture } from 'three'
import { childrenOf, type XObject } from '../../formats/x/objects.js'
import type { ImageUse, ModelFiles } from '../model-files.js'

type XMaterial = XObject<'Material'>

const NORMAL_MAP = /normal|nrm/i
const COLOR_MAP = /diffuse|albedo|base|colou?r|decal/i
const OTHER_MAP =
  /normal|nrm|bump|height|spec|gloss|env|cube|reflect|light|illum|emiss|glow|opacity|ambient|noise|ramp/i
/** What exporters from 3ds Max call the slots that hold no colour. */
const SLOT = /^(normal|bump|specular|opacity|reflection)(map)?$/i
const IMAGE = /\.(bmp|dds|dib|gif|jpe?g|png|tga|webp)\s*$/i
const UNPAINTED = 0xcccccc
/** MikuMikuDance takes an alpha just under 1 as a flag. */
const OPAQUE = 0.99
const CUT_OUT = 0.5

const clamp = (value: number): number => Math.min(1, Math.max(0, value))
const toColor = ([r, g, b]: Float32Array, divisor = 1): Color =>
  new Color().setRGB(clamp(r / divisor), clamp(g / divisor), clamp(b / divisor), SRGBColorSpace)

/** The images that a material names, or failing that its effect. Only their labels tell what each is for. */
function imagesOf(material: XMaterial): { color?: string; normal?: string } {
  const named = childrenOf(material, 'TextureFilename')
    // After a star comes a MikuMikuDance sphere map.
    .map(({ name, path }) => ({ label: name, path: path.split('*')[0].trim() }))
    .filter(({ path }) => path !== '')
  const parameters = childrenOf(material, 'EffectInstance')
    .flatMap((effect) => childrenOf(effect, 'EffectParamString'))
    .map(({ parameter, value }) => ({ label: parameter, path: value }))
    .filter(({ path }) => IMAGE.test(path))
  const colorIn = (images: typeof named): string | undefined => {
    const plain = images.filter(({ label }) => !OTHER_MAP.test(label))
    return (plain.find(({ label }) => COLOR_MAP.test(label)) ?? plain.at(0))?.path
  }
  // A lone file name's label is more often its author's fancy than a slot, as in "Spotlight".
  const lone = named.length === 1 && !SLOT.test(named[0].label) ? named[0].path : undefined
  const color = lone ?? colorIn(named) ?? colorIn(parameters)
  const normal = [...named, ...parameters].find(({ label, path }) => NORMAL_MAP.test(label) && path !== color)
  return { color, normal: childrenOf(material, 'NormalmapFilename').at(0)?.path ?? normal?.path }
}

/** Makes a file's materials. Those that are equal are made once, since exporters repeat them in every mesh. */
export class Materials {
  private readonly made = new Map<string, MeshStandardMaterial>()
  private readonly loading: Promise<void>[] = []

  constructor(private readonly files: ModelFiles) {}

  /** Its textures have arrived once `loaded` resolves. */
  get(given: XMaterial | undefined, vertexColors: boolean): MeshStandardMaterial {
    const images = given ? imagesOf(given) : {}
    const key = JSON.stringify([
      given?.name,
      given?.color,
      given?.power,
      given?.specular,
      given?.emissive,
      images,
      vertexColors,
    ])
    const known = this.made.get(key)
    if (known) return known
    const material = new MeshStandardMaterial({ name: given?.name ?? '', vertexColors })
    this.made.set(key, material)
    // In DirectX a vertex's colour takes the place of the material's.
    if (!vertexColors) material.color.set(given ? toColor(given.color) : UNPAINTED)
    if (!given) return material
    material.emissive = toColor(given.emissive)
    // The roughness whose highlight is as wide as that of this Blinn-Phong power.
    if (given.power > 0 && Math.max(...given.specular) > 0) material.roughness = (2 / (given.power + 2)) ** 0.25
    // Blending is off unless a program asks, so exporters get away with an alpha of 0 on solid things.
    const alpha = given.color[3]
    if (alpha > 0 && alpha < OPAQUE) material.setValues({ transparent: true, depthWrite: false, opacity: alpha })
    this.loading.push(this.addMaps(material, given, images))
    return material
  }

  async loaded(): Promise<void> {
    await Promise.all(this.loading)
  }

  private async addMaps(
    material: MeshStandardMaterial,
    given: XMaterial,
    images: ReturnType<typeof imagesOf>,
  ): Promise<void> {
    const [map, normalMap] = await Promise.all([
      this.texture(images.color, 'color'),
      this.texture(images.normal, 'data'),
    ])
    material.normalMap = normalMap
    const brightest = Math.max(...given.color.subarray(0, 3))
    if (images.color && brightest <= 0 && !material.vertexColors) material.color.set(map ? 0xffffff : UNPAINTED)
    if (!map) return
    material.map = map
    // Modellers show a texture in place of the colour, and export the grey that it hid. A tint is meant, so it stays.
    if (brightest > 0 && !material.vertexColors) material.color = toColor(given.color, brightest)
    if (Math.max(...given.emissive) > 0) material.emissiveMap = map
    if (map.userData.hasAlpha && !material.transparent) material.alphaTest = CUT_OUT
  }

  private async texture(path: string | undefined, use: ImageUse): Promise<Texture | null> {
    if (!path) return null
    // Some Shift-JIS characters end in the byte of a backslash, which exporters double along with the real ones.
    const undoubled = path.replace(/(?<=\P{ASCII})\\(?=(\\\\)*[^\\])/gu, '')
    const meant = undoubled !== path && (await this.files.find(undoubled)) ? undoubled : path
    return this.files.texture(meant, use)
  }
}
