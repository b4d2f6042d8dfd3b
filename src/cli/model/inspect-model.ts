import { DoubleSide, Vector3, type Material, type Mesh, type MeshStandardMaterial, type Texture } from 'three'
import { readModel } from '../../assets/read-model.js'
import { counted } from '../../formats/counted.js'
import { modelFormat, type ModelFormat } from '../../formats/model-format.js'
import { isTexture, texturesOf } from '../../memory/sizes.js'
import { createHierarchy } from '../../scene/hierarchy.js'
import type { Input, Inspection } from '../file-kind.js'
import { section, sizeOf, table } from '../terminal.js'
import { DiskSource } from './disk-source.js'
import { boundsOf, isBone, isDrawn, isSkinned, nodesOf, trianglesOf } from './meshes.js'

const FORMATS: Record<ModelFormat, string> = { x: 'DirectX .x', fbx: 'FBX', gltf: 'glTF', obj: 'OBJ' }
const VERTEX_DATA = { normal: 'normals', tangent: 'tangents', uv: 'UVs', uv1: 'second UVs', color: 'colours' }

const named = ({ name }: { name: string }): string => name || '(no name)'
const rounded = (value: number): number => Number(Math.abs(value) < 1 ? value.toFixed(4) : value.toFixed(3))
const listed = (parts: readonly unknown[]): string => parts.filter(Boolean).join(', ')

function meshRow(mesh: Mesh): string[] {
  const { attributes, morphAttributes } = mesh.geometry
  const morphs = morphAttributes.position?.length
  return [
    named(mesh),
    mesh.isMesh ? counted(trianglesOf(mesh), 'triangle') : mesh.type,
    counted(attributes.position.count, 'vertex', 'vertices'),
    listed([
      ...Object.entries(VERTEX_DATA).map(([key, label]) => key in attributes && label),
      isSkinned(mesh) && `skinned to ${counted(mesh.skeleton.bones.length, 'bone')}`,
      morphs && counted(morphs, 'morph target'),
      [mesh.material].flat().some(({ name }) => name) && `material ${listed([mesh.material].flat().map(named))}`,
    ]),
  ]
}

function materialRow(
  material: Material & Partial<Pick<MeshStandardMaterial, 'color' | 'roughness' | 'metalness'>>,
): string[] {
  const { color, roughness, metalness, opacity } = material
  return [
    named(material),
    color ? `#${color.getHexString()}` : '',
    listed([
      roughness !== undefined && `roughness ${rounded(roughness)}`,
      metalness && `metalness ${rounded(metalness)}`,
      opacity < 1 ? `opacity ${rounded(opacity)}` : material.transparent && 'transparent',
      material.alphaTest > 0 && 'cut out',
      material.side === DoubleSide && 'two-sided',
      ...Object.entries(material).map(([slot, value]) => isTexture(value) && `${slot} ${value.name}`.trim()),
    ]),
  ]
}

function textureRow(texture: Texture, source: DiskSource): string[] {
  const { width, height } = texture.image as { width: number; height: number }
  const file = source.fileOf(texture)
  return [
    named(texture),
    `${width} × ${height}`,
    listed([file && sizeOf(file.length), texture.userData.hasAlpha && 'alpha']),
  ]
}

export async function inspectModel(input: Input): Promise<Inspection> {
  const source = new DiskSource(input)
  const title = `${FORMATS[modelFormat(new Uint8Array(input.data)) ?? 'gltf']} model`
  const { scene, clips } = await readModel(input.data, source)
  scene.updateMatrixWorld(true)

  const nodes = nodesOf(scene)
  const meshes = nodes.filter(isDrawn)
  const materials = [...new Set(meshes.flatMap(({ material }) => material))]
  const textures = [...new Map(materials.flatMap(texturesOf).map((texture) => [texture.source, texture])).values()]
  const bounds = boundsOf(meshes)
  const json = {
    kind: 'model',
    triangles: meshes.reduce((sum, mesh) => sum + trianglesOf(mesh), 0),
    bounds: { min: bounds.min.toArray(), max: bounds.max.toArray() },
    bones: nodes.filter(isBone).length,
    clips: clips.map(({ name, duration }) => ({ name, duration })),
  }

  const hierarchy = createHierarchy(scene)
  const totals = [
    ['Triangles', json.triangles.toLocaleString('en')],
    ['Size', `${bounds.getSize(new Vector3()).toArray().map(rounded).join(' × ')} m`],
    ['Bounds', [bounds.min, bounds.max].map((corner) => `(${corner.toArray().map(rounded).join(', ')})`).join(' to ')],
    ['Nodes', `${nodes.length}, in ${counted(hierarchy.info().levels, 'level')}`],
    ...Object.entries({ Meshes: meshes, Materials: materials, Textures: textures }).map(([label, { length }]) => [
      label,
      `${length}`,
    ]),
    ['Bones', `${json.bones}`],
    ['Clips', `${clips.length}`],
  ]
  const clipRows = clips.map((clip) => [
    named(clip),
    `${clip.duration.toFixed(2)} s`,
    counted(clip.tracks.length, 'track'),
  ])
  const lines = [
    ...table(totals),
    ...section(
      'Tree',
      hierarchy
        .dump()
        .split('\n')
        .map((line) => `  ${line}`),
    ),
    ...section('Meshes', table(meshes.map(meshRow))),
    ...section('Materials', table(materials.map(materialRow))),
    ...section('Textures', table(textures.map((texture) => textureRow(texture, source)))),
    ...section('Clips', table(clipRows)),
  ]
  const names = {
    clips: clips.map(({ name }) => name),
    nodes: nodes.map((node) => ({ name: node.name, ...(isBone(node) && { isBone: true as const }) })),
  }
  return { json, title, lines, names }
}
