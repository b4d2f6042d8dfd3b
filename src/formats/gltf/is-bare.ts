import type { Animation, Gltf, GltfNode, Mesh, Part, Primitive } from './json.js'

const [TRIANGLES, FLOAT] = [4, 5126]

/** three's names for the attributes that glTF defines. */
export const ATTRIBUTE_NAMES: Readonly<Record<string, string>> = {
  POSITION: 'position',
  NORMAL: 'normal',
  TANGENT: 'tangent',
  TEXCOORD_0: 'uv',
  TEXCOORD_1: 'uv1',
  COLOR_0: 'color',
  JOINTS_0: 'skinIndex',
  WEIGHTS_0: 'skinWeight',
}

const addsNothing = (part: Part): boolean => part.extensions === undefined && part.extras === undefined

/**
 * Whether a simplified file is one tree of coloured triangles, skins and poses, with each mesh in one place.
 * It has no textures, cameras, morphs, splines, extensions or extras.
 */
export function isBare(json: Gltf): boolean {
  const { accessors = [], nodes = [], meshes = [], materials = [], animations = [] } = json
  const scene = json.scenes![0]
  const roots = scene.nodes!
  const placed = new Set<Mesh>()
  let children = 0

  const isBarePrimitive = (primitive: Primitive, skinned: boolean): boolean => {
    const { attributes, mode = TRIANGLES } = primitive
    return (
      addsNothing(primitive) &&
      mode === TRIANGLES &&
      !primitive.targets &&
      !accessors[attributes.POSITION].normalized &&
      Object.keys(attributes).every((name) => Object.hasOwn(ATTRIBUTE_NAMES, name)) &&
      (!skinned || ('JOINTS_0' in attributes && 'WEIGHTS_0' in attributes))
    )
  }
  const isRoot = new Set(roots)
  const isBareNode = (node: GltfNode): boolean => {
    if (!addsNothing(node) || node.children?.some((child) => isRoot.has(child))) return false
    children += node.children?.length ?? 0
    if (node.mesh === undefined) return true
    const mesh = meshes[node.mesh]
    if (placed.has(mesh) || !addsNothing(mesh)) return false
    placed.add(mesh)
    return mesh.primitives.every((primitive) => isBarePrimitive(primitive, node.skin !== undefined))
  }
  const isBareClip = (animation: Animation): boolean =>
    addsNothing(animation) &&
    animation.channels.every(({ sampler, target }) => {
      const { interpolation, output } = animation.samplers[sampler]
      const { componentType, normalized } = accessors[output]
      return target.path !== 'weights' && interpolation !== 'CUBICSPLINE' && componentType === FLOAT && !normalized
    })

  return (
    !json.textures?.length &&
    !json.cameras?.length &&
    addsNothing(scene) &&
    materials.every(addsNothing) &&
    nodes.every(isBareNode) &&
    roots.length + children === nodes.length &&
    animations.every(isBareClip)
  )
}
