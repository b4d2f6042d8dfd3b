import { describe } from '../describe.js'
import { refuseVersion } from './container.js'
import { COMPONENTS, damaged, WIDTHS, type Gltf } from './json.js'

type Fields = Record<string, unknown>
/** Gives what is wrong with a value, to follow its place. Only a fault pays for spelling that place out. */
type Rule = (value: unknown, root: Fields) => string | undefined

const READ_EXTENSIONS = [
  ...['clearcoat', 'diffuse_roughness', 'dispersion', 'emissive_strength', 'ior', 'iridescence', 'anisotropy'],
  ...['pbrSpecularGlossiness', 'sheen', 'specular', 'transmission', 'unlit', 'variants', 'volume'],
]
  .map((name) => `KHR_materials_${name}`)
  .concat('KHR_draco_mesh_compression', 'KHR_meshopt_compression', 'EXT_meshopt_compression', 'KHR_mesh_quantization')
  .concat('KHR_texture_basisu', 'EXT_texture_webp', 'EXT_texture_avif', 'MSFT_texture_dds', 'KHR_texture_transform')
  .concat('KHR_lights_punctual', 'EXT_mesh_gpu_instancing', 'EXT_materials_bump')

const isObject = (value: unknown): value is Fields => typeof value === 'object' && !!value && !Array.isArray(value)

const unlike = (wanted: string, value: unknown): string =>
  ` should be ${wanted}, and is ${value === undefined ? 'missing' : describe(value)}`

const anObject: Rule = (value) => (isObject(value) ? undefined : unlike('an object', value))
const text: Rule = (value) => (typeof value === 'string' ? undefined : unlike('text', value))
const number: Rule = (value) => (Number.isFinite(value) ? undefined : unlike('a number', value))
const whole: Rule = (value) =>
  Number.isSafeInteger(value) && (value as number) >= 0 ? undefined : unlike('a whole number', value)
const oneOf =
  (...allowed: unknown[]): Rule =>
  (value) =>
    allowed.includes(value) ? undefined : unlike(`one of ${allowed.join(', ')}`, value)
const numbers =
  (count: number): Rule =>
  (value) =>
    Array.isArray(value) && value.length === count && value.every(Number.isFinite)
      ? undefined
      : unlike(`${count} numbers`, value)

const list =
  (rule: Rule): Rule =>
  (value, root) => {
    if (!Array.isArray(value)) return unlike('a list', value)
    for (let i = 0; i < value.length; i++) {
      const fault = rule(value[i], root)
      if (fault) return `[${i}]${fault}`
    }
    return undefined
  }

/** Fields are optional, but for those named in `required`. */
const object = (fields: Record<string, Rule>, ...required: string[]): Rule => {
  const rules = Object.entries(fields).map(([key, rule]) => ({ key, rule, needed: required.includes(key) }))
  return (value, root) => {
    if (!isObject(value)) return anObject(value, root)
    for (let i = 0; i < rules.length; i++) {
      const { key, rule, needed } = rules[i]
      const field = value[key]
      const fault = (field !== undefined || needed) && rule(field, root)
      if (fault) return `.${key}${fault}`
    }
    return undefined
  }
}

const ref =
  (kind: string): Rule =>
  (value, root) => {
    const named = root[kind]
    const count = Array.isArray(named) ? named.length : 0
    return (
      whole(value, root) ??
      ((value as number) < count ? undefined : ` names ${kind}[${value as number}], and there are ${count}`)
    )
  }
const [accessor, node, bufferView] = [ref('accessors'), ref('nodes'), ref('bufferViews')]

/** Applies a rule to every field, or to those whose names match. */
const each =
  (rule: Rule, names?: RegExp): Rule =>
  (value, root) => {
    if (!isObject(value)) return anObject(value, root)
    for (const key in value) {
      const fault = (!names || names.test(key)) && rule(value[key], root)
      if (fault) return `.${key.slice(0, 80)}${fault}`
    }
    return undefined
  }

const textureInfo = object({ index: ref('textures'), texCoord: whole }, 'index')
/** Every field of a material or its extensions whose name ends so is a texture. */
const textured = each(textureInfo, /^\w+Texture$/)
const material: Rule = (value, root) => textured(value, root) ?? materialFields(value, root)
const materialFields = object({
  name: text,
  emissiveFactor: numbers(3),
  extensions: each(textured),
  pbrMetallicRoughness: object({
    baseColorFactor: numbers(4),
    metallicFactor: number,
    roughnessFactor: number,
    baseColorTexture: textureInfo,
    metallicRoughnessTexture: textureInfo,
  }),
})

const span = { buffer: ref('buffers'), byteOffset: whole, byteLength: whole, byteStride: whole }
const slice = { bufferView, byteOffset: whole }
const meshopt = object(
  {
    ...span,
    count: whole,
    mode: oneOf('ATTRIBUTES', 'TRIANGLES', 'INDICES'),
    filter: oneOf('NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR'),
  },
  ...['buffer', 'byteLength', 'byteStride', 'count', 'mode'],
)
const sparseIndices = object({ ...slice, componentType: oneOf(5121, 5123, 5125) }, 'bufferView', 'componentType')
const accessorFields = {
  ...slice,
  componentType: oneOf(...Object.keys(COMPONENTS).map(Number)),
  type: oneOf(...Object.keys(WIDTHS)),
  count: whole,
  sparse: object(
    { count: whole, indices: sparseIndices, values: object(slice, 'bufferView') },
    'count',
    'indices',
    'values',
  ),
}
const draco = object({ bufferView, attributes: each(whole) }, 'bufferView', 'attributes')
const primitiveFields = {
  attributes: each(accessor),
  indices: accessor,
  material: ref('materials'),
  mode: oneOf(0, 1, 2, 3, 4, 5, 6),
  targets: list(each(accessor)),
  extensions: object({ KHR_draco_mesh_compression: draco }),
}
const nodeFields = {
  name: text,
  children: list(node),
  mesh: ref('meshes'),
  skin: ref('skins'),
  camera: ref('cameras'),
  matrix: numbers(16),
  translation: numbers(3),
  rotation: numbers(4),
  scale: numbers(3),
  weights: list(number),
  extensions: object({ EXT_mesh_gpu_instancing: object({ attributes: each(accessor) }, 'attributes') }),
}
const channel = object({ sampler: whole, target: object({ node, path: text }, 'path') }, 'sampler', 'target')
const interpolation = oneOf('LINEAR', 'STEP', 'CUBICSPLINE')
const sampler = object({ input: accessor, output: accessor, interpolation }, 'input', 'output')
const cameraFields = object({ name: text, type: oneOf('perspective', 'orthographic') }, 'type')
const camera: Rule = (value, root) => {
  const { type } = Object(value) as { type: string }
  return cameraFields(value, root) ?? object({ [type]: anObject }, type)(value, root)
}
const viewExtensions = object({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt })

const shape = object({
  buffers: list(object({ uri: text, byteLength: whole }, 'byteLength')),
  bufferViews: list(object({ ...span, extensions: viewExtensions }, 'buffer', 'byteLength')),
  accessors: list(object(accessorFields, 'componentType', 'type', 'count')),
  images: list(object({ name: text, uri: text, bufferView })),
  textures: list(object({ name: text, source: ref('images'), extensions: each(object({ source: ref('images') })) })),
  materials: list(material),
  meshes: list(
    object(
      { name: text, weights: list(number), primitives: list(object(primitiveFields, 'attributes')) },
      'primitives',
    ),
  ),
  cameras: list(camera),
  nodes: list(object(nodeFields)),
  skins: list(object({ joints: list(node), inverseBindMatrices: accessor }, 'joints')),
  animations: list(object({ name: text, channels: list(channel), samplers: list(sampler) }, 'channels', 'samplers')),
  scenes: list(object({ name: text, nodes: list(node) })),
  scene: ref('scenes'),
})

const extensionLists = object({ extensionsUsed: list(text), extensionsRequired: list(text) })

function apply(rule: Rule, json: Fields): void {
  const fault = rule(json, json)
  // A place does not begin with a dot.
  if (fault) damaged(fault.slice(1))
}

/** Checks the version, the extensions, the type of each field that is relied on, and that each index names something. */
export function checkShape(json: unknown): asserts json is Gltf {
  if (!isObject(json) || !isObject(json.asset)) {
    throw new Error('it is JSON, but has no "asset", so it is not glTF. Export the model as glTF 2.0')
  }
  const version = /^\d+(\.\d+)?/.exec(describe(json.asset.version).replace('"', ''))?.[0]
  if (!version) damaged(`asset.version should be "2.0", and is ${describe(json.asset.version)}`)
  if (Math.floor(Number(version)) !== 2) refuseVersion(version)
  apply(extensionLists, json)
  const unknown = (json.extensionsRequired as string[] | undefined)?.find((name) => !READ_EXTENSIONS.includes(name))
  if (unknown !== undefined) {
    throw new Error(`it requires the extension ${describe(unknown)}, which is not read. Export it without that`)
  }
  apply(shape, json)
}
