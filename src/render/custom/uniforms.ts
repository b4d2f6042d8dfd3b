import type { Color, Matrix3, Matrix4, Texture, Vector2, Vector3, Vector4 } from 'three'

type Element = number | Vector2 | Vector3 | Vector4 | Color | Matrix3 | Matrix4

/** What a custom material's uniform may hold. Its GLSL type follows from its first value. */
export type UniformValue = Element | readonly Element[] | boolean | Texture

/** The uniforms as they may be set later: `2` is any number, and `true` any boolean. */
export type Uniforms<Given> = {
  -readonly [Name in keyof Given]: Given[Name] extends number
    ? number
    : Given[Name] extends boolean
      ? boolean
      : Given[Name]
}

/** The more special textures come first, since they are textures too. */
const TYPES = Object.entries({
  isVector2: 'vec2',
  isVector3: 'vec3',
  isColor: 'vec3',
  isVector4: 'vec4',
  isMatrix3: 'mat3',
  isMatrix4: 'mat4',
  isData3DTexture: 'sampler3D',
  isDataArrayTexture: 'sampler2DArray',
  isCubeTexture: 'samplerCube',
  isTexture: 'sampler2D',
})

/** The GLSL type of a value, if it has one. */
export function glslType(value: unknown): string | undefined {
  if (typeof value === 'number') return 'float'
  if (typeof value === 'boolean') return 'bool'
  if (typeof value !== 'object' || value === null) return undefined
  if (!Array.isArray(value)) return TYPES.find(([flag]) => flag in value)?.[1]
  const [type, ...others] = new Set(value.map(glslType))
  return type && others.length === 0 && /^(float|vec\d|mat\d)$/.test(type) ? `${type}[${value.length}]` : undefined
}

/** A copy that can be changed without changing the original. Textures are shared. */
export function copyValue(value: UniformValue): UniformValue {
  if (typeof value !== 'object' || 'isTexture' in value) return value
  return 'clone' in value ? value.clone() : value.map((each) => copyValue(each) as Element)
}
