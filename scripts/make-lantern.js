// Writes stories/public/lantern.glb, the model that the stories load.
import { Document, NodeIO } from '@gltf-transform/core'
import { Color, CylinderGeometry, LatheGeometry, TorusGeometry, Vector2 } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'

const SIDES = 6
const document = new Document()
const buffer = document.createBuffer()
const lantern = document.createNode('Lantern')
const linear = (color) => new Color(color).toArray()

function addPart(name, pieces, material) {
  // Without shared vertices each face gets its own normal, which keeps the edges sharp.
  const geometry = mergeGeometries(pieces).toNonIndexed()
  geometry.computeVertexNormals()
  const accessor = ({ array }) => document.createAccessor().setType('VEC3').setArray(array).setBuffer(buffer)
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor(geometry.attributes.position))
    .setAttribute('NORMAL', accessor(geometry.attributes.normal))
    .setMaterial(material)
  lantern.addChild(document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive)))
}

/** Turns a profile of [radius, height] pairs, in metres. */
const turned = (...profile) =>
  new LatheGeometry(
    profile.map((point) => new Vector2(...point)),
    SIDES,
  )

const bars = Array.from({ length: SIDES }, (_, i) =>
  new CylinderGeometry(0.018, 0.018, 0.52, 4)
    .translate(0, 0, 0.235)
    .rotateX(0.12)
    .translate(0, 0.42, 0)
    .rotateY((i * Math.PI * 2) / SIDES),
)
addPart(
  'Frame',
  [
    turned([0, 0], [0.27, 0], [0.27, 0.04], [0.17, 0.09], [0.24, 0.13], [0.24, 0.16], [0, 0.16]),
    turned([0, 0.63], [0.33, 0.63], [0.33, 0.67], [0.15, 0.78], [0.08, 0.9], [0.11, 0.92], [0, 0.97]),
    new TorusGeometry(0.09, 0.015, 4, 12).translate(0, 1.04, 0),
    ...bars,
  ],
  document
    .createMaterial('Brass')
    .setBaseColorFactor([...linear('#c79a4a'), 1])
    .setMetallicFactor(0.6)
    .setRoughnessFactor(0.4),
)
addPart(
  'Panes',
  [turned([0.19, 0.16], [0.25, 0.63])],
  document
    .createMaterial('Lit glass')
    .setBaseColorFactor([...linear('#ffd9a0'), 1])
    .setMetallicFactor(0)
    .setEmissiveFactor(linear('#ffa94a')),
)

document.getRoot().setDefaultScene(document.createScene().addChild(lantern))
await new NodeIO().write('stories/public/lantern.glb', document)
