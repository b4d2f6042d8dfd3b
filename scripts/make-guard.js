// Writes stories/public/guard.glb, the skinned character that the stories and the benchmarks load.
import { Document, NodeIO } from '@gltf-transform/core'
import { Matrix4 } from 'three'
import { createBody } from './guard/body.js'
import { MOVES } from './guard/moves.js'
import { BONES, offsetOf } from './guard/skeleton.js'

const document = new Document()
const buffer = document.createBuffer()
const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer)

const nodes = new Map()
const skin = document.createSkin('Guard')
for (const [name, { parent }] of BONES) {
  const node = document.createNode(name).setTranslation(offsetOf(name).toArray())
  nodes.get(parent)?.addChild(node)
  nodes.set(name, node)
  skin.addJoint(node)
}
const inverses = [...BONES.values()].flatMap(({ place }) => new Matrix4().setPosition(place).invert().toArray())
skin.setInverseBindMatrices(accessor('MAT4', Float32Array.from(inverses)))

const { vertices, indices } = createBody()
const floats = (read) => accessor('VEC3', Float32Array.from(vertices.flatMap(read)))
const bytes = (read) => accessor('VEC4', Uint8Array.from(vertices.flatMap(read)))
const primitive = document
  .createPrimitive()
  .setIndices(accessor('SCALAR', Uint16Array.from(indices)))
  .setMaterial(document.createMaterial('Guard').setMetallicFactor(0.1).setRoughnessFactor(0.6))
const attributes = {
  POSITION: floats(({ place }) => place.toArray()),
  NORMAL: floats(({ normal }) => normal.toArray()),
  COLOR_0: bytes(({ color }) => [...color, 1].map((value) => Math.round(value * 255))).setNormalized(true),
  JOINTS_0: bytes(({ bones }) => [bones[0], bones[1] ?? 0, 0, 0]),
  WEIGHTS_0: bytes(({ bones }) => (bones.length > 1 ? [128, 127, 0, 0] : [255, 0, 0, 0])).setNormalized(true),
}
for (const [name, attribute] of Object.entries(attributes)) primitive.setAttribute(name, attribute)

for (const [name, { duration, rate, pose }] of Object.entries(MOVES)) {
  const animation = document.createAnimation(name)
  const count = Math.round(duration * rate)
  const phases = Array.from({ length: count + 1 }, (_, key) => key / count)
  const poses = phases.map(pose)
  const times = accessor(
    'SCALAR',
    Float32Array.from(phases, (phase) => phase * duration),
  )
  for (const key of Object.keys(poses[0])) {
    const [node, path, type] = key === 'place' ? ['Hips', 'translation', 'VEC3'] : [key, 'rotation', 'VEC4']
    const values = accessor(type, Float32Array.from(poses.flatMap((each) => each[key].toArray())))
    const sampler = document.createAnimationSampler().setInput(times).setOutput(values)
    const channel = document.createAnimationChannel().setTargetNode(nodes.get(node)).setTargetPath(path)
    animation.addSampler(sampler).addChannel(channel.setSampler(sampler))
  }
}

const guard = document.createNode('Guard').setMesh(document.createMesh('Guard').addPrimitive(primitive)).setSkin(skin)
document.getRoot().setDefaultScene(document.createScene().addChild(guard).addChild(nodes.get('Hips')))
await new NodeIO().write('stories/public/guard.glb', document)
console.log(`${indices.length / 3} triangles, ${BONES.size} bones`)
