type Corner = readonly [x: number, y: number, z: number]

const RING_SIDES = 48

const path = (corners: readonly Corner[]): number[] => corners.slice(1).flatMap((to, i) => [...corners[i], ...to])
const loop = (corners: readonly Corner[]): number[] => path([...corners, corners[0]])
const fan = (apex: Corner, rim: readonly Corner[]): number[] => rim.flatMap((corner) => [...apex, ...corner])

function round(sides: number, place: (cos: number, sin: number) => Corner): Corner[] {
  return Array.from({ length: sides }, (_, i) => (i / sides) * 2 * Math.PI).map((a) => place(Math.cos(a), Math.sin(a)))
}

const square = (half: number, z: number): Corner[] => [
  [-half, -half, z],
  [half, -half, z],
  [half, half, z],
  [-half, half, z],
]

/** From -0.5 to 0.5 on each axis. */
export const box = (): number[] => [
  ...loop(square(0.5, -0.5)),
  ...loop(square(0.5, 0.5)),
  ...square(0.5, 0).flatMap(([x, y]) => [x, y, -0.5, x, y, 0.5]),
]

/** Three rings of radius 1. */
export const sphere = (): number[] => [
  ...loop(round(RING_SIDES, (c, s) => [c, s, 0])),
  ...loop(round(RING_SIDES, (c, s) => [c, 0, s])),
  ...loop(round(RING_SIDES, (c, s) => [0, c, s])),
]

/** An octahedron of radius 1, which marks a place. */
export const gem = (): number[] => [
  ...loop(round(4, (c, s) => [c, s, 0])),
  ...loop(round(4, (c, s) => [c, 0, s])),
  ...loop(round(4, (c, s) => [0, c, s])),
]

// The rest run from the origin to z = -1, as a camera looks.

/** Its rim has radius 1. */
export const cone = (): number[] => [
  ...loop(round(RING_SIDES, (c, s) => [c, s, -1])),
  ...fan(
    [0, 0, 0],
    round(8, (c, s) => [c, s, -1]),
  ),
]

export const pyramid = (): number[] => [...loop(square(1, -1)), ...fan([0, 0, 0], square(1, -1))]

export const arrow = (): number[] => [
  ...path([
    [0, 0, 0],
    [0, 0, -1],
  ]),
  ...loop(round(RING_SIDES / 2, (c, s) => [c * 0.16, s * 0.16, 0])),
  ...round(8, (c, s) => [c * 0.16, s * 0.16, 0]).flatMap(([x, y]) => [x, y, 0, x, y, -0.4]),
  ...loop(square(0.05, -0.82)),
  ...fan([0, 0, -1], square(0.05, -0.82)),
]

export const bone = (): number[] => [
  ...fan([0, 0, 0], square(0.1, -0.2)),
  ...loop(square(0.1, -0.2)),
  ...fan([0, 0, -1], square(0.1, -0.2)),
]
