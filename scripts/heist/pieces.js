// A piece is a list of [material, geometry] pairs. Sizes are in metres and turns in degrees.
import { ExtrudeGeometry, MathUtils, PlaneGeometry, Shape, ShapeGeometry } from 'three'
import { box, faceted, turned } from '../art/shapes.js'

export const of = (material, ...geometries) => geometries.map((geometry) => [material, geometry])

export const put = (piece, at, turn = 0) =>
  piece.map(([material, geometry]) => [
    material,
    geometry
      .clone()
      .rotateY(MathUtils.degToRad(turn))
      .translate(...at),
  ])

/** A box from its extents along each axis. */
export const block = ([x0, x1], [y0, y1], [z0, z1]) =>
  box([Math.abs(x1 - x0), y1 - y0, Math.abs(z1 - z0)], [(x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2])

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).flat()
export const bothSides = (make) => [-1, 1].flatMap(make)

const extruded = (outline, depth) =>
  new ExtrudeGeometry(outline, { depth, bevelEnabled: false, curveSegments: 5 }).translate(0, 0, -depth / 2)

/** The stones round an arch that springs at `spring`, with jambs down to `foot`. */
export function archRing(radius, spring, depth, width = 0.35, foot = spring) {
  const outer = radius + width
  const ring = new Shape().absarc(0, spring, outer, Math.PI, 0, true).absarc(0, spring, radius, 0, Math.PI, false)
  const jambs = bothSides((side) => [block([side * radius, side * outer], [foot, spring], [-depth / 2, depth / 2])])
  return of('dressed', extruded(ring, depth), ...(foot < spring ? jambs : []))
}

/** A wall along X, pierced by round arches. Each is [x, radius, spring], from left to right. */
export function wall([from, to], height, depth, arches = []) {
  const outline = new Shape().moveTo(from, 0)
  for (const [x, radius, spring] of arches) {
    outline
      .lineTo(x - radius, 0)
      .absarc(x, spring, radius, Math.PI, 0, true)
      .lineTo(x + radius, 0)
  }
  outline.lineTo(to, 0).lineTo(to, height).lineTo(from, height)
  return [
    ...of('stone', extruded(outline, depth)),
    ...arches.flatMap(([x, radius, spring]) => put(archRing(radius - 0.03, spring, depth + 0.16, 0.35, 0), [x, 0, 0])),
  ]
}

/** Corbels, a parapet and merlons along X, on the face z = 0 of a wall that looks along +Z and ends at y = 0. */
export function battlement(length) {
  const count = Math.round(length / 1.7)
  const at = (i, total) => ((i + 0.5) / total - 0.5) * length
  return [
    ...of('stone', block([-length / 2, length / 2], [-0.2, 0.6], [-0.3, 0.3])),
    ...times(count, (i) => of('stone', box([1, 0.8, 0.6], [at(i, count), 1, 0]))),
    ...times(count * 2, (i) => of('dressed', box([0.3, 0.4, 0.26], [at(i, count * 2), -0.4, 0.13]))),
  ]
}

/** A window with a round head on a wall that looks along +Z, with its sill at the origin. */
export function casement(material, width, height) {
  const radius = width / 2
  const outline = new Shape()
    .moveTo(radius, 0)
    .lineTo(radius, height - radius)
    .absarc(0, height - radius, radius, 0, Math.PI)
    .lineTo(-radius, 0)
  const pane = new ShapeGeometry(outline, 5).translate(0, 0, 0.05)
  const { uv } = pane.attributes
  for (let i = 0; i < uv.count; i++) uv.setXY(i, uv.getX(i) / width + 0.5, uv.getY(i) / height)
  return [
    ...of(material, pane),
    ...archRing(radius, height - radius, 0.3, 0.2, 0),
    ...of('dressed', box([width + 0.6, 0.16, 0.44], [0, -0.08, 0])),
  ]
}

/** A swallow-tailed cloth that hangs from a rod at the origin. */
export function banner(width) {
  const cloth = new PlaneGeometry(1, 1, 8, 4)
  const { position, uv } = cloth.attributes
  for (let i = 0; i < position.count; i++) {
    const x = position.getX(i)
    const v = MathUtils.lerp(0.16 - Math.abs(x) * 0.32, 1, uv.getY(i))
    uv.setY(i, v)
    position.setXYZ(i, x * width, (v - 1) * 2.4 * width, Math.sin(x * 15 + v * 2) * (0.05 - v * 0.04) * width)
  }
  cloth.computeVertexNormals()
  return [...of('banner', cloth), ...of('iron', box([width + 0.3, 0.07, 0.07], [0, 0, 0]))]
}

/** A round tower, under a spire or else a ring of merlons. */
export function tower(radius, height, spire = 0) {
  const wide = radius + 0.4
  const body = [
    [radius + 0.3, 0],
    [radius, 1.6],
    [radius, height - 1.7],
    [wide, height - 1.1],
    [wide, height],
    [0, height],
  ]
  const top = spire
    ? [
        ...of(
          'slate',
          faceted(
            turned(12, [0, height], [wide + 0.4, height], [wide * 0.55, height + spire * 0.38], [0, height + spire]),
          ),
        ),
        ...of('iron', box([0.07, 2, 0.07], [0, height + spire + 0.7, 0])),
        ...of(
          'red',
          extruded(new Shape().moveTo(0, 0).lineTo(1.9, 0.25).lineTo(0, 0.7), 0.03).translate(
            0,
            height + spire + 0.95,
            0,
          ),
        ),
      ]
    : times(12, (i) =>
        put(of('stone', box([wide * 0.3, 0.8, 0.4], [0, height + 0.4, wide * 0.966 - 0.2])), [0, 0, 0], i * 30 + 15),
      )
  const slit = of('lamp', box([0.26, 1, 0.1], [0, 0, radius * 0.966]))
  return [
    ...of('stone', faceted(turned(12, ...body))),
    ...top,
    ...times(4, (i) => put(slit, [0, height - 2.8 - (i % 2) * 2.6, 0], i * 90 - 15)),
  ]
}

export const column = (radius, height) =>
  of(
    'dressed',
    box([radius * 2.7, 0.35, radius * 2.7], [0, 0.175, 0]),
    faceted(
      turned(8, [radius * 1.3, 0.35], [radius, 0.55], [radius, height - 0.55], [radius * 1.35, height - 0.18]).rotateY(
        Math.PI / 8,
      ),
    ),
    box([radius * 2.8, 0.18, radius * 2.8], [0, height - 0.09, 0]),
  )

/** Arches along X that spring from y = 0, each `bay` wide, under a wall up to `height`. */
export function arcade(count, bay, height) {
  const half = (count * bay) / 2
  return wall(
    [-half, half],
    height,
    0.6,
    times(count, (i) => [[(i + 0.5) * bay - half, bay / 2 - 0.4, 0]]),
  )
}
