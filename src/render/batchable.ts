import {
  ObjectSpaceNormalMap,
  type Material,
  type Matrix4,
  type Mesh,
  type MeshPhysicalMaterial,
  type ShaderMaterial,
} from 'three'

/** How far from square two axes may be before instanced normals would be visibly wrong. A squared cosine. */
const SHEAR = 1e-4

/** What keeps a part out of a batch. */
export type Obstacle =
  | 'hidden'
  | 'merged'
  | 'unposed'
  | 'refused'
  | 'transparent'
  | 'object normals'
  | 'vertex shader'
  | 'morphs'
  | 'order'
  | 'unculled'
  | 'hooks'
  | 'mirrored'
  | 'sheared'

/** Why copies of a material cannot share a draw call, if they cannot. */
export function materialObstacle(material: Material | Material[]): Obstacle | undefined {
  if (Array.isArray(material)) {
    for (let i = 0; i < material.length; i++) {
      const obstacle = materialObstacle(material[i])
      if (obstacle) return obstacle
    }
    return undefined
  }
  const { transmission, normalMap, normalMapType, vertexShader } = material as Partial<MeshPhysicalMaterial> &
    Partial<ShaderMaterial>
  if (material.transparent || transmission) return 'transparent'
  if (normalMap && normalMapType === ObjectSpaceNormalMap) return 'object normals'
  if (
    vertexShader !== undefined &&
    !vertexShader.includes('instanceMatrix') &&
    !vertexShader.includes('<project_vertex>')
  ) {
    return 'vertex shader'
  }
  return undefined
}

/** Why a mesh cannot be drawn as an instance wherever it is, if it cannot. */
export function meshObstacle(mesh: Mesh): Obstacle | undefined {
  if (mesh.morphTargetInfluences) return 'morphs'
  if (mesh.renderOrder !== 0 || mesh.layers.mask !== 1) return 'order'
  if (!mesh.frustumCulled) return 'unculled'
  if (Object.hasOwn(mesh, 'onBeforeRender') || mesh.customDepthMaterial) return 'hooks'
  return materialObstacle(mesh.material)
}

/** Why a world matrix cannot be an instance's, if it cannot. Only a shear makes its volume less than the product of its axes' lengths. */
export function matrixObstacle({ elements: m }: Matrix4): Obstacle | undefined {
  const volume =
    m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5])
  const lengths =
    (m[0] * m[0] + m[1] * m[1] + m[2] * m[2]) *
    (m[4] * m[4] + m[5] * m[5] + m[6] * m[6]) *
    (m[8] * m[8] + m[9] * m[9] + m[10] * m[10])
  return volume * volume < lengths * (1 - SHEAR) ? 'sheared' : volume < 0 ? 'mirrored' : undefined
}
