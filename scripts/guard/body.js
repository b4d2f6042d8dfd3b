import { Color, Triangle, Vector3 } from 'three'
import { BONES, SIDES } from './skeleton.js'

const STEEL = '#aab4c2'
const BLADE = '#dde5ee'
const MAIL = '#59616f'
const RED = '#a3262b'
const GOLD = '#e0ad45'
const LEATHER = '#5a3822'
const CUFF = '#80532f'
const CLOTH = '#2f3547'
const SKIN = '#dca37c'
const HAIR = '#4a2c1a'
const DARK = '#1c1718'

/** Builds the guard's faces, and returns their vertices and triangles. */
export function createBody() {
  const vertices = []
  const indices = []

  /** A flat face, anticlockwise. A corner is a place and its bones: one name, or two that share it. */
  function face(corners, color) {
    const [a, b, c, d = a] = corners.map(({ place }) => place)
    const normal = c.clone().sub(a).cross(d.clone().sub(b)).normalize()
    const first = vertices.length
    for (const { place, bones } of corners)
      vertices.push({
        place,
        normal,
        color: new Color(color),
        bones: [bones].flat().map((name) => BONES.get(name).index),
      })
    for (let i = 2; i < corners.length; i++) {
      if (new Triangle(a, corners[i - 1].place, corners[i].place).getArea() > 1e-9)
        indices.push(first, first + i - 1, first + i)
    }
  }

  /**
   * A skin over rings, each `[centre, half width, half depth, bones, colour of the band up to the next]`, in order along
   * `axis`. Four sides make a box.
   */
  function loft(sides, rings, axis = 'y') {
    const widen = 1 / Math.cos(Math.PI / sides)
    const loops = rings.map(([centre, width, depth, bones]) =>
      Array.from({ length: sides }, (_, i) => {
        const angle = ((i + 0.5) / sides) * Math.PI * 2
        const [u, v] = [Math.sin(angle) * width * widen, Math.cos(angle) * depth * widen]
        return { place: new Vector3(...centre).add(axis === 'y' ? new Vector3(u, 0, v) : new Vector3(u, -v, 0)), bones }
      }),
    )
    let color
    loops.forEach((loop, ring) => {
      color = rings[ring][4] ?? color
      const next = loops[ring + 1]
      if (ring === 0 && rings[0][1] > 0) face(loop.toReversed(), color)
      if (!next && rings[ring][1] > 0) face(loop, color)
      for (let i = 0; next && i < sides; i++)
        face([loop[i], loop[(i + 1) % sides], next[(i + 1) % sides], next[i]], color)
    })
  }

  const box = ([x, y, z], [width, height, depth], bone, color) =>
    loft(4, [
      [[x, y - height / 2, z], width / 2, depth / 2, bone, color],
      [[x, y + height / 2, z], width / 2, depth / 2, bone],
    ])

  addTrunk(loft, box)
  addHead(loft, box)
  for (const [side, x] of SIDES) {
    addArm(loft, side, x)
    addLeg(loft, side, x * 0.1)
  }
  addSword(loft, box)
  return { vertices, indices }
}

function addTrunk(loft, box) {
  loft(8, [
    [[0, 0.8, 0], 0.22, 0.135, 'Hips', MAIL],
    [[0, 0.99, 0], 0.175, 0.125, 'Hips', LEATHER],
    [[0, 0.99, 0], 0.185, 0.14, 'Hips'],
    [[0, 1.06, 0], 0.18, 0.137, ['Hips', 'Spine']],
    [[0, 1.06, 0], 0.165, 0.125, ['Hips', 'Spine'], RED],
    [[0, 1.2, 0.005], 0.19, 0.145, ['Spine', 'Chest']],
    [[0, 1.37, 0.005], 0.215, 0.145, 'Chest', GOLD],
    [[0, 1.39, 0.003], 0.205, 0.137, 'Chest', MAIL],
    [[0, 1.47, -0.005], 0.11, 0.095, 'Chest'],
    [[0, 1.55, -0.005], 0.085, 0.08, 'Head'],
  ])
  box([0, 1.025, 0.142], [0.075, 0.08, 0.02], 'Hips', GOLD)
  // A tower on the chest.
  box([0, 1.255, 0.15], [0.07, 0.11, 0.012], 'Chest', GOLD)
  for (const x of [-0.038, 0, 0.038]) box([x, 1.322, 0.15], [0.024, 0.045, 0.012], 'Chest', GOLD)
  for (const [bone, z] of [
    ['TabardFront', 1],
    ['TabardBack', -1],
  ]) {
    loft(4, [
      [[0, 0.56, z * 0.15], 0, 0.006, bone, GOLD],
      [[0, 0.62, z * 0.15], 0.125, 0.006, bone],
      [[0, 0.65, z * 0.15], 0.124, 0.006, bone, RED],
      [[0, 0.86, z * 0.145], 0.11, 0.006, bone],
      [[0, 1, z * 0.128], 0.085, 0.006, 'Hips'],
    ])
  }
}

function addHead(loft, box) {
  loft(8, [
    [[0, 1.485, 0.045], 0.04, 0.05, 'Head', HAIR],
    [[0, 1.55, 0.018], 0.088, 0.095, 'Head', SKIN],
    [[0, 1.68, 0.01], 0.098, 0.103, 'Head'],
  ])
  for (const x of [-1, 1]) {
    box([x * 0.038, 1.622, 0.108], [0.022, 0.024, 0.012], 'Head', DARK)
    box([x * 0.1, 1.6, 0.005], [0.016, 0.13, 0.11], 'Head', STEEL)
  }
  loft(4, [
    [[0, 1.545, 0.116], 0.062, 0.012, 'Head', HAIR],
    [[0, 1.58, 0.114], 0.03, 0.012, 'Head'],
  ])
  box([0, 1.625, 0.124], [0.022, 0.085, 0.016], 'Head', STEEL)
  box([0, 1.595, -0.09], [0.17, 0.14, 0.03], 'Head', STEEL)
  loft(10, [
    [[0, 1.652, 0.005], 0.15, 0.16, 'Head', STEEL],
    [[0, 1.675, 0.005], 0.117, 0.125, 'Head', GOLD],
    [[0, 1.7, 0.005], 0.115, 0.123, 'Head', STEEL],
    [[0, 1.755, 0.003], 0.085, 0.092, 'Head'],
    [[0, 1.8, 0], 0, 0, 'Head'],
  ])
  loft(
    4,
    [
      [[0, 1.66, -0.26], 0, 0, 'Plume', RED],
      [[0, 1.765, -0.18], 0.022, 0.04, 'Plume'],
      [[0, 1.815, -0.07], 0.022, 0.035, ['Plume', 'Head']],
      [[0, 1.795, 0.02], 0.01, 0.015, 'Head'],
    ],
    'z',
  )
}

function addArm(loft, side, x) {
  const [arm, forearm, hand] = ['Arm', 'Forearm', 'Hand'].map((name) => side + name)
  loft(6, [
    [[x * 0.28, 0.9, 0], 0.038, 0.036, [forearm, hand], LEATHER],
    [[x * 0.275, 1.05, 0], 0.062, 0.058, forearm],
    [[x * 0.275, 1.05, 0], 0.048, 0.046, forearm, MAIL],
    [[x * 0.27, 1.13, 0], 0.054, 0.052, [arm, forearm]],
    [[x * 0.26, 1.25, 0], 0.062, 0.06, arm],
    [[x * 0.25, 1.38, 0], 0.06, 0.06, arm],
  ])
  loft(8, [
    [[x * 0.265, 1.3, 0], 0.088, 0.098, arm, GOLD],
    [[x * 0.263, 1.32, 0], 0.09, 0.1, arm, STEEL],
    [[x * 0.25, 1.41, 0], 0.085, 0.092, arm],
    [[x * 0.225, 1.465, 0], 0.04, 0.05, [arm, 'Chest']],
  ])
  loft(4, [
    [[x * 0.278, 0.79, 0.003], 0.03, 0.04, hand, CUFF],
    [[x * 0.28, 0.84, 0.003], 0.042, 0.05, hand],
    [[x * 0.28, 0.91, 0], 0.03, 0.034, hand],
  ])
}

function addLeg(loft, side, x) {
  const [thigh, shin, foot, toes] = ['Thigh', 'Shin', 'Foot', 'Toes'].map((name) => side + name)
  loft(6, [
    [[x, 0.08, -0.005], 0.055, 0.055, foot, LEATHER],
    [[x, 0.17, 0], 0.05, 0.05, shin],
    [[x, 0.37, -0.005], 0.068, 0.066, shin, CUFF],
    [[x, 0.37, -0.005], 0.078, 0.076, shin],
    [[x, 0.45, 0], 0.083, 0.08, shin],
    [[x, 0.45, 0], 0.06, 0.058, shin, CLOTH],
    [[x, 0.52, 0.005], 0.066, 0.066, [thigh, shin]],
    [[x, 0.64, 0], 0.078, 0.076, thigh],
    [[x, 0.78, 0], 0.08, 0.08, thigh],
    [[x * 0.8, 0.95, 0], 0.06, 0.06, thigh],
  ])
  loft(
    6,
    [
      [[x, 0.525, 0.02], 0.058, 0.06, [thigh, shin], STEEL],
      [[x, 0.525, 0.088], 0.045, 0.048, [thigh, shin]],
      [[x, 0.525, 0.11], 0, 0, [thigh, shin]],
    ],
    'z',
  )
  loft(
    4,
    [
      [[x, 0.05, -0.075], 0.046, 0.05, foot, LEATHER],
      [[x, 0.062, 0.03], 0.056, 0.062, foot],
      [[x, 0.036, 0.12], 0.058, 0.036, [foot, toes], STEEL],
      [[x, 0.02, 0.2], 0.032, 0.02, toes],
    ],
    'z',
  )
}

function addSword(loft, box) {
  const at = (z) => [-0.28, 0.84, z]
  box(at(-0.075), [0.04, 0.04, 0.04], 'RightHand', GOLD)
  box(at(0.068), [0.03, 0.19, 0.026], 'RightHand', GOLD)
  loft(
    6,
    [
      [at(0.08), 0.008, 0.036, 'RightHand', BLADE],
      [at(0.6), 0.007, 0.03, 'RightHand'],
      [at(0.7), 0, 0, 'RightHand'],
    ],
    'z',
  )
}
