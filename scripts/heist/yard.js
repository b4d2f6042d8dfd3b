import { bothSides, banner, battlement, block, of, put, times, tower, wall, casement, archRing } from './pieces.js'
import { box, faceted, turned } from '../art/shapes.js'

const CURTAIN = 5
const FRONT = 10

const stable = [
  ...times(5, (i) => of('wood', box([0.26, 2.8, 0.26], [-9.6, 1.4, 10 - i * 3.5]))),
  ...[8.25, -2.25].flatMap((z) => of('wood', box([0.12, 1.35, 3.3], [-9.6, 0.675, z]))),
  ...of('wood', box([0.12, 1.35, 3.3], [-9.6, 0.675, 4.75]), box([0.3, 0.3, 14.8], [-9.6, 2.85, 3])),
  ...put(of('slate', box([15, 0.14, 4.3], [0, 0, 0], 0.36)), [-11, 3.55, 3], 90),
]

const portcullis = of(
  'iron',
  ...times(9, (i) => [box([0.09, 4.4, 0.09], [i * 0.4 - 1.6, 2.2, 0])]),
  ...times(8, (i) => [box([3.6, 0.09, 0.07], [0, 0.4 + i * 0.5, 0])]),
)

/** All that can be walked on or into. The porch is here too, so that it hides the hall while that is not loaded. */
export const yard = [
  ...of('floor', block([-14, 14], [-0.5, 0], [-14.5, 21])),
  ...bothSides((side) => [
    ...of('stone', block([side * 13, side * 14], [0, CURTAIN], [-11, 19])),
    ...of('stone', block([side * 7, side * 13], [0, CURTAIN], [-11, -10])),
    ...of('stone', block([side * 7, side * 8], [0, FRONT], [-14.5, -11])),
    ...of('stone', block([side * 4, side * 13], [0, CURTAIN], [18, 19])),
    ...put(tower(2, 11.5, 5), [side * 8.2, 0, -10.2]),
    ...put(tower(1.7, 9), [side * 4.4, 0, 19]),
  ]),
  ...put(wall([-7, 7], FRONT, 1, [[0, 1.5, 2.6]]), [0, 0, -10.5]),
  ...put(archRing(1.82, 2.6, 0.7, 0.45, 0), [0, 0, -10]),
  ...put(
    wall([-7, 7], FRONT, 0.5, [
      [-5.4, 0.9, 2],
      [5.4, 0.9, 2],
    ]),
    [0, 0, -14.25],
  ),
  ...of('wood', block([-7, 7], [4.6, 4.9], [-14, -11])),
  ...put(wall([-4, 4], 7, 2, [[0, 1.7, 2.5]]), [0, 0, 19]),
  ...put(portcullis, [0, 0, 19.4]),
  ...stable,
]

const fir = (height) =>
  of(
    'leaf',
    ...times(4, (i) => [
      faceted(
        turned(
          7,
          [0, (0.2 + i * 0.18) * height],
          [(0.24 - i * 0.045) * height, (0.2 + i * 0.18) * height],
          [0, (0.5 + i * 0.167) * height],
        ),
      ),
    ]),
  )

/** What is only seen: it has no collider and is outside the navmesh. */
export const skyline = [
  ...put(battlement(13), [0, FRONT, -10]),
  ...put(battlement(6), [0, 7, 18], 180),
  ...bothSides((side) => [
    ...put(battlement(28), [side * 13, CURTAIN, 4], side * -90),
    ...put(battlement(3.4), [side * 11.5, CURTAIN, -10]),
    ...put(battlement(7), [side * 9.5, CURTAIN, 18], 180),
    ...put(tower(1.9, 8), [side * 15, 0, -11.5]),
    ...put(tower(1.9, 8), [side * 15, 0, 20]),
    ...put(banner(1.8), [side * 4.1, 7.6, -9.8]),
    ...put(banner(1.1), [side * 12.8, 4.2, -6.5], side * -90),
    ...put(casement('lamp', 0.7, 1.6), [side * 1.8, 6.2, -10]),
    ...put(casement('lamp', 0.8, 1.9), [-1.5 + side * 1.4, 13.9, -17]),
  ]),
  ...put(banner(1.3), [0, 4.3, -13.85]),
  ...put(banner(0.9), [0, 6.6, 17.85], 180),
  ...put(casement('glass', 1.4, 3), [0, 5.6, -10]),
  ...of('stone', block([-5.5, 2.5], [8.2, 17], [-25, -17])),
  ...times(4, (i) => put(put(battlement(8.6), [0, 0, 4]), [-1.5, 17, -21], i * 90)),
  ...put(tower(1.3, 7.2, 3.8), [3.4, 8.2, -17.4]),
  ...[
    [-19, -4, 13],
    [-22, -12, 16],
    [-18, 5, 11],
    [-13, -19, 14],
    [21, -5, 12],
    [25, -14, 14],
    [19, 6, 10],
    [-3, 30, 12],
    [2, 27, 9],
  ].flatMap(([x, z, height]) => put(fir(height), [x, -1, z])),
  ...of('leaf', block([-30, 30], [-0.6, -0.1], [21, 60])),
]
