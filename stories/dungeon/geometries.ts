import {
  BoxGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  IcosahedronGeometry,
  LatheGeometry,
  OctahedronGeometry,
  PlaneGeometry,
  Shape,
  TorusGeometry,
  Vector2,
  type BufferGeometry,
} from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { REPEAT } from '../set/stone.js'
import { BAY, OPENING, WALL_THICKNESS } from './plan.js'

export const JAMB_WIDTH = BAY / 2 - OPENING.radius
export const ARCADE_RADIUS = 1.6
export const VAULT_RADIUS = 4

/** Maps each face by its place in metres, so that courses keep their size and line up from piece to piece. */
function mapInMetres(geometry: BufferGeometry, lift = 0): BufferGeometry {
  const { position, normal, uv } = geometry.attributes
  for (let i = 0; i < uv.count; i++) {
    const across = Math.abs(normal.getX(i)) > 0.7 ? position.getZ(i) : position.getX(i)
    const up = Math.abs(normal.getY(i)) > 0.7 ? position.getZ(i) : position.getY(i) + lift
    uv.setXY(i, across / REPEAT, up / REPEAT)
  }
  return geometry
}

function repeatMap(geometry: BufferGeometry, u: number, v: number): BufferGeometry {
  const { uv } = geometry.attributes
  for (let i = 0; i < uv.count; i++) uv.setXY(i, uv.getX(i) * u, uv.getY(i) * v)
  return geometry
}

/** The wall above a round arch, whose centre is the origin. */
function archHead(radius: number, halfWidth: number): BufferGeometry {
  const height = BAY - OPENING.spring
  const outline = new Shape().moveTo(-halfWidth, 0).absarc(0, 0, radius, Math.PI, 0, true)
  outline.lineTo(halfWidth, 0).lineTo(halfWidth, height).lineTo(-halfWidth, height)
  const solid = new ExtrudeGeometry(outline, { depth: WALL_THICKNESS, bevelEnabled: false, curveSegments: 4 })
  return mapInMetres(solid.translate(0, 0, -WALL_THICKNESS / 2), OPENING.spring)
}

/** One bay of a barrel vault, seen from inside, with its courses along Z. */
function vault(): BufferGeometry {
  const sheet = new PlaneGeometry(BAY, Math.PI, 1, 12)
  const { position } = sheet.attributes
  for (let i = 0; i < position.count; i++) {
    const angle = position.getY(i)
    position.setXYZ(i, -Math.sin(angle) * VAULT_RADIUS, Math.cos(angle) * VAULT_RADIUS, position.getX(i))
  }
  sheet.computeVertexNormals()
  return repeatMap(sheet, 1, 3)
}

/** Turns a profile, given as radius, height, radius, height and so on. */
function turned(sides: number, profile: number[]): BufferGeometry {
  const points = Array.from({ length: profile.length / 2 }, (_, i) => new Vector2().fromArray(profile, i * 2))
  return new LatheGeometry(points, sides)
}

function barrel(): BufferGeometry {
  const staves = turned(12, [0.33, -0.5, 0.4, -0.25, 0.42, 0, 0.4, 0.25, 0.33, 0.5])
  const ends = new CylinderGeometry(0.345, 0.345, 0.92, 12)
  const { uv } = ends.attributes
  // The lids take their boards from between the hoops.
  for (let i = 0; i < uv.count; i++) uv.setXY(i, uv.getX(i) * 0.4, 0.42 + uv.getY(i) * 0.16)
  return mergeGeometries([staves, ends])
}

/** An iron cresset with its rim at the origin, on a bracket that reaches back to a wall. */
function sconce(): BufferGeometry {
  return mergeGeometries([
    turned(6, [0, -0.55, 0.03, -0.2, 0.06, -0.13, 0.12, 0, 0, -0.03]),
    new CylinderGeometry(0.02, 0.025, 0.5, 4, 1, true).rotateX(1).translate(0, -0.38, -0.2),
    new BoxGeometry(0.13, 0.4, 0.05).translate(0, -0.48, -0.39),
  ])
}

function banner(): BufferGeometry {
  const cloth = new PlaneGeometry(1, 1, 8, 3).translate(0, -0.5, 0)
  const { position } = cloth.attributes
  for (let i = 0; i < position.count; i++) {
    position.setZ(i, Math.sin(position.getX(i) * 15 + position.getY(i) * 2) * (0.015 - position.getY(i) * 0.04))
  }
  cloth.computeVertexNormals()
  return cloth
}

/** Those that can be walked into are centred on their origin, so that a collider can be sized from them. */
export const GEOMETRIES = {
  floor: () => mapInMetres(new BoxGeometry(BAY, 1, BAY)),
  wall: () => mapInMetres(new BoxGeometry(BAY, BAY, WALL_THICKNESS), BAY / 2),
  jamb: () => mapInMetres(new BoxGeometry(JAMB_WIDTH, BAY, WALL_THICKNESS), BAY / 2),
  shaft: () => new CylinderGeometry(0.5, 0.5, BAY, 12, 1, true),
  doorHead: () => archHead(OPENING.radius, OPENING.radius),
  arcadeHead: () => archHead(ARCADE_RADIUS, BAY / 2),
  vault,
  barrel,
  sconce,
  banner,
  rock: () => new OctahedronGeometry(0.5),
  skull: () => new IcosahedronGeometry(0.5),
  rod: () => new CylinderGeometry(0.5, 0.5, 1, 5),
  link: () => new TorusGeometry(0.05, 0.014, 3, 5).rotateZ(Math.PI / 2).scale(1, 1.9, 1),
  hoop: () => new TorusGeometry(1, 0.04, 4, 20).rotateX(Math.PI / 2),
  brazier: () => turned(8, [0.34, -0.5, 0.1, -0.38, 0.07, 0, 0.16, 0.2, 0.4, 0.36, 0.46, 0.5, 0, 0.42]),
  flame: () => turned(6, [0, 0, 0.19, 0.1, 0.23, 0.28, 0.15, 0.55, 0.06, 0.8, 0, 1]),
} satisfies Record<string, () => BufferGeometry>
