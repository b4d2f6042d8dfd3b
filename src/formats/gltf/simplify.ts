import { rootsOf } from './check-parts.js'
import type { Gltf } from './json.js'

const IMAGE_EXTENSIONS = ['KHR_texture_basisu', 'EXT_texture_avif', 'EXT_texture_webp', 'MSFT_texture_dds']
const ANIMATED = ['translation', 'rotation', 'scale', 'weights']

/** Images are told apart by their content, so each texture needs only the best of its sources. */
function chooseImages({ textures = [] }: Gltf, forGpu: boolean): void {
  for (const texture of textures) {
    const better = IMAGE_EXTENSIONS.map((name) => texture.extensions?.[name]?.source).find((each) => each !== undefined)
    texture.source = forGpu ? (better ?? texture.source) : (texture.source ?? better)
    delete texture.extensions
  }
}

/** Older files describe a surface by its gloss, which three no longer reads. Without this they would be bare metal. */
function replaceGloss({ materials = [] }: Gltf): void {
  for (const material of materials) {
    const gloss = material.extensions?.KHR_materials_pbrSpecularGlossiness
    if (!gloss) continue
    material.pbrMetallicRoughness = {
      baseColorFactor: gloss.diffuseFactor,
      baseColorTexture: gloss.diffuseTexture,
      metallicFactor: 0,
      // A map holds the real gloss, and its factor is then usually 1.
      roughnessFactor: 1 - (gloss.glossinessFactor ?? 1) * ('specularGlossinessTexture' in gloss ? 0.5 : 1),
    }
    delete material.extensions!.KHR_materials_pbrSpecularGlossiness
  }
}

/** Leaves out what draws or moves nothing, and would trip three. */
function dropIdleParts({ meshes = [], nodes = [], animations = [], accessors = [] }: Gltf): void {
  for (const mesh of meshes) mesh.primitives = mesh.primitives.filter(({ attributes }) => 'POSITION' in attributes)
  for (const node of nodes) {
    const primitives = meshes[node.mesh ?? -1]?.primitives ?? []
    if (!primitives.every(({ targets }) => targets?.length)) delete node.weights
    if (!primitives.some(({ attributes }) => 'JOINTS_0' in attributes && 'WEIGHTS_0' in attributes)) delete node.skin
  }
  for (const animation of animations) {
    animation.channels = animation.channels.filter(
      ({ sampler, target }) =>
        target.node !== undefined &&
        ANIMATED.includes(target.path) &&
        accessors[animation.samplers[sampler].input].count > 0,
    )
  }
}

/** Rewrites a checked file as the plain glTF, of one scene, that three reads best. */
export function simplify(json: Gltf, forGpu: boolean): void {
  const roots = rootsOf(json)
  const scene = json.scenes?.[json.scene ?? 0] ?? { nodes: roots }
  if (!json.scenes?.length && roots.length === 0)
    throw new Error('it has no scene. Export it with the objects selected')
  json.scenes = [{ ...scene, nodes: [...new Set(scene.nodes)] }]
  json.scene = 0
  // A clip finds its nodes by name, in every copy of the model. One that is a mesh and no more gets the mesh's.
  json.nodes?.forEach((node, i) => {
    const isMesh = node.mesh !== undefined && node.camera === undefined && !node.extensions?.KHR_lights_punctual
    if (!isMesh) node.name ||= `node_${i}`
  })
  for (const joint of json.skins?.flatMap(({ joints }) => joints) ?? []) json.nodes![joint].name ||= `node_${joint}`
  chooseImages(json, forGpu)
  replaceGloss(json)
  dropIdleParts(json)
  // These are the two that three must be told of, and exporters forget to declare them.
  json.extensionsUsed = ['KHR_materials_unlit', 'KHR_texture_transform']
  json.extensionsRequired = []
  json.asset.version = '2.0'
}
