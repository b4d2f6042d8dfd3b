// Writes the .x models and the textures in stories/public/cloister/models.
import { mkdirSync, writeFileSync } from 'node:fs'
import { CylinderGeometry, ExtrudeGeometry, PlaneGeometry, Shape } from 'three'
import { load, writeMaps } from './art/maps.js'
import { box, boxMapped, faceted, merged, turned } from './art/shapes.js'
import { writeX } from './cloister/write-x.js'

const FOLDER = 'stories/public/cloister/models'
/** The width of one repeat of the stone, and of one bay of the arcade, in metres. */
const REPEAT = 4
const BAY = 3

const { flagstones, wallStone } = await load('./stories/set/stone.ts')
const { barrelSide, planks } = await load('./stories/set/wood.ts')

function saveMaps(name, surface) {
  writeMaps(`${FOLDER}/${name}`, surface)
  return { name, texture: name }
}

function arch() {
  const half = BAY / 2
  const outline = new Shape().moveTo(-half, 2.3).lineTo(-1.2, 2.3).absarc(0, 2.3, 1.2, Math.PI, 0, true)
  outline.lineTo(half, 2.3).lineTo(half, 4.3).lineTo(-half, 4.3)
  return new ExtrudeGeometry(outline, { depth: 0.5, bevelEnabled: false, curveSegments: 5 }).translate(0, 0, -0.25)
}

const column = () =>
  merged(
    box([0.66, 0.3, 0.66], [0, 0.15, 0]),
    faceted(turned(8, [0.3, 0.3], [0.21, 0.45], [0.19, 1.95], [0.32, 2.16])),
    box([0.7, 0.14, 0.7], [0, 2.23, 0]),
  )

/** Four bays, with a walk and a wall behind them. */
function arcade() {
  const pieces = [-1.5, -0.5, 0.5, 1.5].flatMap((bay) => [
    arch().translate(bay * BAY, 0, 0),
    column().translate((bay + 0.5) * BAY, 0, 0),
  ])
  const wall = box([17, 5.6, 0.4], [0, 2.8, -2.7])
  return merged(...pieces, wall, box([12.2, 0.18, 0.8], [0, 4.39, 0]), box([17, 0.12, 3], [0, 0.06, -1.05]))
}

mkdirSync(FOLDER, { recursive: true })
const floor = saveMaps('flags', flagstones(3, 384))
const stone = saveMaps('wall', wallStone(3, 384))
const wood = saveMaps('planks', planks(3))
const staves = saveMaps('staves', barrelSide(3))
const iron = { name: 'iron', color: [0.2, 0.19, 0.2] }
const flame = { name: 'flame', color: [1, 0.8, 0.5], glow: [1, 0.78, 0.42] }
const water = { name: 'water', color: [0.05, 0.12, 0.17] }

const ring = turned(
  10,
  [1.35, 0],
  [1.35, 0.14],
  [1, 0.14],
  [1, 0.8],
  [1.1, 0.8],
  [1.1, 0.95],
  [0.72, 0.95],
  [0.72, 0.3],
)
const roof = [-1, 1].flatMap((side) => [
  box([0.14, 1.85, 0.14], [side * 0.92, 1.85, 0]),
  box([2.4, 0.06, 1.1], [0, 2.55, side * 0.43], side * 0.6),
])
const windlass = new CylinderGeometry(0.09, 0.09, 1.9, 8).rotateZ(Math.PI / 2).translate(0, 1.85, 0)
const bars = [0, 1, 2, 3].map((i) => box([0.03, 0.34, 0.03], [0.115, -0.02, 0.115]).rotateY((i * Math.PI) / 2))
const cap = faceted(turned(4, [0, 0.14], [0.24, 0.14], [0.02, 0.3], [0.01, 0.95]).rotateY(Math.PI / 4))

const models = {
  floor: [[floor, new PlaneGeometry(32, 32).rotateX(-Math.PI / 2)]],
  arcade: [
    [stone, boxMapped(arcade(), REPEAT)],
    [wood, boxMapped(merged(box([17, 0.1, 2.6], [0, 4.3, -1.45])), 1)],
  ],
  well: [
    [stone, boxMapped(faceted(ring), REPEAT * 0.6)],
    [wood, boxMapped(merged(...roof, windlass), 0.8)],
    [iron, box([0.025, 1.3, 0.025], [0.1, 1.2, 0.09])],
    [water, turned(10, [0.75, 0.45], [0, 0.45])],
  ],
  barrel: [
    [staves, turned(12, [0.33, 0], [0.4, 0.25], [0.42, 0.5], [0.4, 0.75], [0.33, 1])],
    [wood, boxMapped(faceted(turned(12, [0.35, 0.95], [0, 0.95])), 0.7)],
  ],
  lamp: [
    [iron, merged(cap, box([0.28, 0.03, 0.28], [0, -0.2, 0]), ...bars)],
    [flame, box([0.2, 0.32, 0.2], [0, -0.02, 0])],
  ],
}
for (const [name, parts] of Object.entries(models)) writeFileSync(`${FOLDER}/${name}.x`, writeX(parts))
