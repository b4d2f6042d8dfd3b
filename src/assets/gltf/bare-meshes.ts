import {
  Box3,
  BufferGeometry,
  DoubleSide,
  LinearSRGBColorSpace,
  Mesh,
  MeshStandardMaterial,
  SkinnedMesh,
  Sphere,
  type BufferAttribute,
  type Color,
} from 'three'
import { ATTRIBUTE_NAMES } from '../../formats/gltf/is-bare.js'
import { hasBounds, type Gltf, type Material, type Primitive } from '../../formats/gltf/json.js'
import type { Accessors } from './accessors.js'
import { checkIndices } from './check-geometry.js'

/** Weights whose sum is this near to 1 are off only by their rounding. */
const ROUNDING = 1e-6

const setColor = (color: Color, rgb?: number[]): unknown =>
  rgb && color.setRGB(rgb[0], rgb[1], rgb[2], LinearSRGBColorSpace)

function createMaterial(given: Material): MeshStandardMaterial {
  const { baseColorFactor, metallicFactor = 1, roughnessFactor = 1 } = given.pbrMetallicRoughness ?? {}
  const material = new MeshStandardMaterial()
  material.name = given.name ?? ''
  setColor(material.color, baseColorFactor)
  setColor(material.emissive, given.emissiveFactor)
  material.opacity = baseColorFactor?.[3] ?? 1
  material.metalness = metallicFactor
  material.roughness = roughnessFactor
  if (given.doubleSided === true) material.side = DoubleSide
  material.transparent = given.alphaMode === 'BLEND'
  material.depthWrite = !material.transparent
  if (given.alphaMode === 'MASK') material.alphaTest = given.alphaCutoff ?? 0.5
  return material
}

function sumsToOne(weights: BufferGeometry['attributes'][string]): boolean {
  const { array } = weights
  if ('data' in weights || !(array instanceof Float32Array)) return false
  for (let at = 0; at < array.length; at += 4) {
    const sum = Math.abs(array[at]) + Math.abs(array[at + 1]) + Math.abs(array[at + 2]) + Math.abs(array[at + 3])
    if (!(Math.abs(sum - 1) < ROUNDING)) return false
  }
  return true
}

/** Makes a mesh of each primitive of a bare file. Those that are alike share their geometry or their material. */
export class BareMeshes {
  private readonly geometries = new Map<string, BufferGeometry>()
  private readonly materials = new Map<string, MeshStandardMaterial>()

  constructor(
    private readonly json: Gltf,
    private readonly arrays: Accessors,
  ) {}

  create(primitive: Primitive, skinned: boolean): Mesh {
    const geometry = this.geometryOf(primitive)
    const material = this.materialOf(primitive)
    if (!skinned) return new Mesh(geometry, material)
    const mesh = new SkinnedMesh(geometry, material)
    if (!sumsToOne(geometry.attributes.skinWeight)) mesh.normalizeSkinWeights()
    return mesh
  }

  private geometryOf(primitive: Primitive): BufferGeometry {
    const { attributes, indices } = primitive
    const key = `${indices} ${JSON.stringify(attributes)}`
    if (this.geometries.has(key)) return this.geometries.get(key)!
    const geometry = new BufferGeometry()
    this.geometries.set(key, geometry)
    for (const name in attributes) geometry.setAttribute(ATTRIBUTE_NAMES[name], this.arrays.get(attributes[name]))
    if (indices !== undefined) geometry.setIndex(this.arrays.get(indices) as BufferAttribute)
    checkIndices(geometry, primitive)
    const positions = this.json.accessors![attributes.POSITION]
    if (hasBounds(positions)) {
      const box = (geometry.boundingBox = new Box3())
      box.min.fromArray(positions.min!)
      box.max.fromArray(positions.max!)
      const sphere = (geometry.boundingSphere = new Sphere())
      box.getCenter(sphere.center)
      sphere.radius = box.min.distanceTo(box.max) / 2
    }
    return geometry
  }

  private materialOf({ material: index, attributes }: Primitive): MeshStandardMaterial {
    const vertexColors = 'COLOR_0' in attributes
    const flatShading = !('NORMAL' in attributes)
    const tangents = 'TANGENT' in attributes
    const key = `${index} ${vertexColors} ${flatShading} ${tangents}`
    if (this.materials.has(key)) return this.materials.get(key)!
    const material = createMaterial(index === undefined ? {} : this.json.materials![index])
    this.materials.set(key, material)
    material.vertexColors = vertexColors
    material.flatShading = flatShading
    // For a normal map that a game may add: the tangents that three works out suit a V that runs up.
    if (!tangents) material.normalScale.y = -1
    return material
  }
}
