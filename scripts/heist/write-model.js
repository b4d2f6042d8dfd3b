import { Document, NodeIO } from '@gltf-transform/core'
import { Color } from 'three'
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js'
import { load, toJpeg, writeMaps } from '../art/maps.js'
import { boxMapped, merged } from '../art/shapes.js'

const { flagstones, wallStone } = await load('./stories/set/stone.ts')
const { barrelSide, crateSide, planks } = await load('./stories/set/wood.ts')
const { bannerCloth, stainedGlass } = await load('./stories/dungeon/heraldry.ts')

const SEED = 3
const SURFACES = {
  wall: wallStone(SEED),
  flags: flagstones(SEED),
  planks: planks(SEED),
  staves: barrelSide(SEED),
  banner: { map: bannerCloth() },
  glass: { map: stainedGlass(SEED) },
}

/** `metres` is the width of one repeat. Without it a part keeps its own texture coordinates. */
const MATERIALS = {
  stone: { surface: 'wall', metres: 4, color: '#e6e8e6' },
  dressed: { surface: 'flags', metres: 2.6, color: '#e8ecec' },
  floor: { surface: 'flags', metres: 3.2, color: '#bcc4c8', roughness: 0.6 },
  slate: { surface: 'wall', metres: 2.2, color: '#6f7f9e', roughness: 0.5 },
  wood: { surface: 'planks', metres: 0.9, color: '#a9aeb0' },
  staves: { surface: 'staves' },
  banner: { surface: 'banner', doubleSided: true },
  glass: { surface: 'glass', color: 'black', glow: 'white' },
  lamp: { color: 'black', glow: '#ff9a38' },
  iron: { color: '#3d3b3c', metalness: 0.4, roughness: 0.5 },
  gold: { color: '#e8b24a', metalness: 0.6, roughness: 0.35, glow: '#6a4208' },
  red: { color: '#7c1a1c' },
  pale: { color: '#cfc4a6' },
  leaf: { color: '#3f6a48' },
}

function addMaterial(document, name) {
  const {
    surface,
    color = 'white',
    glow = 'black',
    metalness = 0,
    roughness = 0.85,
    doubleSided = false,
  } = MATERIALS[name]
  const material = document
    .createMaterial(name)
    .setBaseColorFactor([...new Color(color).toArray(), 1])
    .setEmissiveFactor(new Color(glow).toArray())
    .setMetallicFactor(metalness)
    .setRoughnessFactor(roughness)
    .setDoubleSided(doubleSided)
  const texture = (uri, map) =>
    document
      .getRoot()
      .listTextures()
      .find((other) => other.getURI() === uri) ??
    document.createTexture().setURI(uri).setMimeType('image/jpeg').setImage(toJpeg(map))
  const { map, normalMap } = SURFACES[surface] ?? {}
  if (map) material[glow === 'black' ? 'setBaseColorTexture' : 'setEmissiveTexture'](texture(`${surface}.jpg`, map))
  if (normalMap) material.setNormalTexture(texture(`${surface}-normal.jpg`, normalMap))
  return material
}

/** Writes one mesh for each material. `parts` are [material, geometry] pairs, and the models share their images. */
export async function writeModel(path, parts) {
  const document = new Document()
  const buffer = document.createBuffer()
  const scene = document.createScene()
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer)
  for (const name of new Set(parts.map(([material]) => material))) {
    const { metres, surface } = MATERIALS[name]
    const whole = merged(...parts.filter(([material]) => material === name).map(([, geometry]) => geometry))
    whole.normalizeNormals()
    const { attributes, index } = mergeVertices(metres ? boxMapped(whole, metres) : whole)
    const primitive = document
      .createPrimitive()
      .setIndices(accessor('SCALAR', index.array))
      .setAttribute('POSITION', accessor('VEC3', attributes.position.array))
      .setAttribute('NORMAL', accessor('VEC3', attributes.normal.array))
      .setMaterial(addMaterial(document, name))
    // In glTF, v runs down the image.
    const uv = attributes.uv.array.map((value, i) => (i % 2 ? 1 - value : value))
    if (surface) primitive.setAttribute('TEXCOORD_0', accessor('VEC2', uv))
    scene.addChild(document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive)))
  }
  document.getRoot().setDefaultScene(scene)
  await new NodeIO().write(path, document)
}

export const writeCrateMaps = (stem) => writeMaps(stem, crateSide(SEED))
