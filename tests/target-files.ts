import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Document, NodeIO } from '@gltf-transform/core'
import { BoxGeometry } from 'three'
import { array, FbxText } from './fbx-kit.js'

/** A hall 20 m square, with a pillar, as `[size, centre]`. */
const STONE = [
  [
    [20, 1, 20],
    [0, -0.5, 0],
  ],
  ...[-10, 10].flatMap((side) => [
    [
      [1, 4, 20],
      [side, 2, 0],
    ],
    [
      [20, 4, 1],
      [0, 2, side],
    ],
  ]),
  [
    [1, 4, 1],
    [-7, 2, 7],
  ],
]

function dungeon() {
  const file = new Document()
  const [buffer, scene] = [file.createBuffer(), file.createScene()]
  const values = (type, { array }) => file.createAccessor().setType(type).setArray(array).setBuffer(buffer)
  for (const [size, centre] of STONE) {
    const { attributes, index } = new BoxGeometry(...size)
    const box = file
      .createPrimitive()
      .setAttribute('POSITION', values('VEC3', attributes.position))
      .setAttribute('NORMAL', values('VEC3', attributes.normal))
      .setIndices(values('SCALAR', index))
    scene.addChild(file.createNode().setMesh(file.createMesh().addPrimitive(box)).setTranslation(centre))
  }
  return new NodeIO().writeBinary(file)
}

/** In centimetres, with a leg that swings. */
function knight() {
  const file = new FbxText()
  const box = (height, y) => {
    const { attributes, index } = new BoxGeometry(40, height, 30).translate(0, y, 0)
    const corners = Array.from(index.array, (corner, i) => (i % 3 === 2 ? ~corner : corner))
    return [array('Vertices', attributes.position.array), array('PolygonVertexIndex', corners)]
  }
  file.mesh('trunk', {}, box(90, 135))
  const [leg] = file.mesh('leg', { 'Lcl Translation': [0, 90, 0] }, box(90, -45))
  file.animate(file.take('Walk', 0, 2), leg, 'Lcl Rotation', 'X', { 0: -30, 1: 30, 2: -30 })
  return String(file)
}

/** Writes the three files that the target game reads, and gives their folder. */
export async function writeTargetFiles(halls) {
  const folder = mkdtempSync(join(tmpdir(), 'footlight-target-'))
  writeFileSync(join(folder, 'dungeon.glb'), await dungeon())
  writeFileSync(join(folder, 'knight.fbx'), knight())
  writeFileSync(join(folder, 'halls.lua'), halls)
  return folder
}
