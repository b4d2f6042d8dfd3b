import { CylinderGeometry, IcosahedronGeometry, TorusGeometry } from 'three'
import { load } from '../art/maps.js'
import { box, faceted, turned } from '../art/shapes.js'
import { bothSides, of, put, times } from './pieces.js'

const { GEOMETRIES } = await load('./stories/dungeon/geometries.ts')

/** A cylinder along Z. */
const disc = (radius, depth, sides = 12) => new CylinderGeometry(radius, radius, depth, sides).rotateX(Math.PI / 2)
const lump = (size, at) => new IcosahedronGeometry(0.5, 1).scale(...size).translate(...at)
const candle = (height) => [
  ...of('pale', new CylinderGeometry(0.03, 0.035, height, 5).translate(0, height / 2, 0)),
  ...of('lamp', turned(4, [0, 0], [0.025, 0.035], [0, 0.12]).translate(0, height, 0)),
]
const wheel = [
  ...of('iron', new TorusGeometry(0.55, 0.06, 4, 14)),
  ...of('wood', disc(0.12, 0.2, 6), ...times(4, (i) => [box([1.1, 0.07, 0.05], [0, 0, 0]).rotateZ((i * Math.PI) / 4)])),
]

/** Each stands on its origin, but for the sconce, the chandelier, the key and the seal. */
export const props = {
  sconce: of('iron', GEOMETRIES.sconce().translate(0, 0, 0.4)),
  brazier: of('iron', faceted(GEOMETRIES.brazier().translate(0, 0.5, 0))),
  barrel: of('staves', GEOMETRIES.barrel().translate(0, 0.5, 0)),
  candles: [...candle(0.3), ...put(candle(0.2), [0.1, 0, 0.05]), ...put(candle(0.13), [-0.05, 0, 0.11])],
  chandelier: [
    ...of('iron', GEOMETRIES.hoop(), box([0.04, 1.6, 0.04], [0, 2.2, 0])),
    ...times(3, (i) => put(of('iron', box([0.03, 1.72, 0.03], [0, 0.7, 0.5], -0.62)), [0, 0, 0], i * 120)),
    ...times(10, (i) => put(put(candle(0.22), [1, 0, 0]), [0, 0, 0], i * 36)),
  ],
  well: [
    ...of(
      'dressed',
      faceted(
        turned(
          10,
          [1.2, 0],
          [1.2, 0.14],
          [1, 0.14],
          [1, 0.85],
          [1.1, 0.85],
          [1.1, 1],
          [0.72, 1],
          [0.72, 0.5],
          [0, 0.5],
        ),
      ),
    ),
    ...of(
      'wood',
      disc(0.09, 1.9, 8)
        .rotateY(Math.PI / 2)
        .translate(0, 1.85, 0),
      ...bothSides((side) => [box([0.14, 1.85, 0.14], [side * 0.92, 1.85, 0])]),
    ),
    ...of('slate', ...bothSides((side) => [box([2.4, 0.07, 1.15], [0, 2.6, side * 0.45], side * 0.6)])),
    ...of('iron', box([0.025, 0.5, 0.025], [0.1, 1.6, 0.09])),
    ...of('staves', GEOMETRIES.barrel().scale(0.36, 0.28, 0.36).translate(0.1, 1.25, 0.09)),
  ],
  cart: [
    ...of('wood', box([2.8, 0.12, 1.4], [0, 0.7, 0]), box([0.12, 0.7, 0.12], [-1.2, 0.35, 0])),
    ...bothSides((side) => [
      ...of('wood', box([2.8, 0.55, 0.07], [0, 1.02, side * 0.68]), box([0.07, 0.55, 1.3], [side * 1.36, 1.02, 0])),
      ...put(wheel, [0.4, 0.6, side * 0.82]),
    ]),
    ...times(3, (i) => of('staves', GEOMETRIES.barrel().translate(i * 0.85 - 0.85, 1.26, (i % 2) * 0.3 - 0.15))),
  ],
  table: [
    ...of('wood', box([1.1, 0.1, 3], [0, 0.8, 0]), box([0.1, 0.14, 2.2], [0, 0.3, 0])),
    ...bothSides((side) => of('wood', box([0.75, 0.75, 0.1], [0, 0.375, side * 1.1]))),
  ],
  tomb: [
    ...of(
      'dressed',
      box([1.3, 0.2, 2.5], [0, 0.1, 0]),
      box([1.05, 0.8, 2.25], [0, 0.6, 0]),
      box([1.3, 0.16, 2.5], [0, 1.08, 0]),
    ),
    ...of(
      'pale',
      lump([0.26, 0.26, 0.3], [0, 1.3, -0.8]),
      lump([0.6, 0.34, 0.9], [0, 1.24, -0.25]),
      ...bothSides((side) => [lump([0.22, 0.24, 1.1], [side * 0.11, 1.22, 0.45])]),
    ),
  ],
  door: [
    ...of('wood', box([2, 3, 0.14], [0, 1.5, 0])),
    ...of('iron', ...[0.4, 1.7, 2.6].map((y) => box([2, 0.14, 0.18], [0, y, 0]))),
    ...of('gold', box([0.22, 0.32, 0.19], [0.65, 1.2, 0])),
  ],
  key: of(
    'gold',
    new TorusGeometry(0.065, 0.018, 5, 10).translate(-0.14, 0, 0),
    box([0.3, 0.03, 0.03], [0.06, 0, 0]),
    box([0.03, 0.08, 0.025], [0.19, -0.04, 0]),
    box([0.03, 0.06, 0.025], [0.13, -0.03, 0]),
  ),
  seal: [
    ...of(
      'gold',
      disc(0.16, 0.05),
      new TorusGeometry(0.16, 0.03, 5, 16),
      ...times(12, (i) => [turned(4, [0.035, 0.17], [0, i % 2 ? 0.24 : 0.29]).rotateZ((i * Math.PI) / 6)]),
    ),
    ...of('red', lump([0.15, 0.15, 0.12], [0, 0, 0])),
  ],
}
