import { box } from '../art/shapes.js'
import { arcade, archRing, banner, block, bothSides, column, of, put, times, wall, casement } from './pieces.js'

const HALL = 7.5
const VAULT = 4.6

const store = [
  ...of('floor', block([8, 15], [-0.5, 0], [-12, 0])),
  ...of(
    'stone',
    block([14, 15], [0, 4], [-12, 0]),
    block([8, 14], [0, 4], [-12, -11]),
    block([8, 14], [0, 4], [-1, 0]),
  ),
  ...of('wood', block([8, 15], [3.8, 4.2], [-12, 0]), ...times(4, (i) => [box([6, 0.3, 0.3], [11, 3.65, -3 - i * 2])])),
]

/** Behind the locked door. Its two ways on are out of line with the door, which hides the vault until it has loaded. */
const lobby = [
  ...of('stone', ...bothSides((side) => [block([side * 7, side * 8], [0, VAULT], [-16.5, -13])])),
  ...of('stone', block([-8, 8], [VAULT, VAULT + 0.4], [-16.5, -13])),
  ...put(
    wall([-7, 7], VAULT, 0.5, [
      [-5.4, 0.9, 1.9],
      [5.4, 0.9, 1.9],
    ]),
    [0, 0, -16.25],
  ),
]

export const hall = [
  ...of('floor', block([-8, 8], [-0.5, 0], [-16.5, 11.5])),
  ...of('stone', block([-8, -7], [0, HALL], [-13, 11.5])),
  ...put(
    wall([-11.5, 13], HALL, 1, [
      [2.5, 0.9, 2],
      [9.5, 0.9, 2],
    ]),
    [7.5, 0, 0],
    90,
  ),
  ...of(
    'stone',
    block([-1, 1], [3, HALL], [-13, -12]),
    ...bothSides((side) => [block([side, side * 7], [0, HALL], [-13, -12])]),
  ),
  ...of(
    'dressed',
    block([-1.5, 1.5], [3.01, 3.45], [-12, -11.8]),
    ...bothSides((side) => [block([side * 1.02, side * 1.4], [0, 3.01], [-12, -11.85])]),
  ),
  ...of(
    'wood',
    block([-8, 8], [HALL, HALL + 0.4], [-13, 11.5]),
    ...times(11, (i) => [box([14, 0.4, 0.3], [0, HALL - 0.2, 10 - i * 2])]),
  ),
  ...of('red', block([-0.9, 0.9], [0, 0.015], [-11.6, 10.5])),
  ...put(casement('glass', 1.6, 3.2), [0, 3.8, -12]),
  ...bothSides((side) => [
    ...times(7, (i) => put(column(0.36, 3.6), [side * 3.8, 0, 11.5 - (i * 23.5) / 6])),
    ...put(arcade(6, 23.5 / 6, HALL - 3.6), [side * 3.8, 3.6, -0.25], 90),
    ...put(banner(1.1), [side * 2.25, 6.5, -11.85]),
    ...times(3, (i) => put(banner(0.95), [side * 3.3, 6.5, 3.67 - (i * 23.5) / 6], side * -90)),
  ]),
  ...times(3, (i) => put(casement('glass', 1.3, 2.7), [-7, 2.6, 5.6 - i * 7.8], 90)),
  ...store,
  ...lobby,
]

/** A recess in the wall, with a shrouded body on each shelf. */
const niche = [
  ...archRing(1.1, 1.7, 0.5, 0.25, 0),
  ...[0.6, 1.4].flatMap((y) => [
    ...of('dressed', box([2.2, 0.12, 0.5], [0, y, 0])),
    ...of('pale', box([1.3, 0.16, 0.2], [0.15, y + 0.14, 0.12]), box([0.22, 0.2, 0.2], [-0.66, y + 0.16, 0.12])),
  ]),
]

export const vault = [
  ...of('floor', block([-8, 8], [-0.5, 0], [-11, 10.5])),
  ...of('stone', block([-8, 8], [VAULT, VAULT + 0.4], [-11, 10.5]), block([-7, 7], [0, VAULT], [-11, -10])),
  ...bothSides((side) => [
    ...of('stone', block([side * 7, side * 8], [0, VAULT], [-11, 10.5])),
    ...times(6, (i) => put(column(0.4, 2.1), [side * 2.4, 0, 10 - i * 4])),
    ...put(arcade(5, 4, VAULT - 2.1), [side * 2.4, 2.1, 0], 90),
    ...times(5, (i) => put(niche, [side * 7, 0, 8 - i * 4], side * -90)),
    ...put(banner(0.9), [side * 4.8, 3.8, -9.85]),
  ]),
  ...times(4, (i) => put(arcade(3, 4.8, VAULT - 2.1), [0, 2.1, 6 - i * 4])),
  ...put(casement('glass', 1.3, 2.5), [0, 1.6, -10]),
  ...of(
    'dressed',
    box([3.4, 0.14, 2.8], [0, 0.07, -8.6]),
    box([1.1, 0.8, 0.7], [0, 0.5, -8.4]),
    box([1.5, 0.14, 1], [0, 0.95, -8.4]),
  ),
]
