import { Vector3 } from 'three'
import { cos, sin } from '../../math/portable.js'
import type { Random } from '../../math/random.js'
import type { MeshGround } from './mesh-ground.js'
import { pickPoint } from './polygons.js'
import { across, Route } from './route.js'

export interface NavMeshPath {
  /** Its corners, on the floor, from start to end. */
  points: Vector3[]
  /** In metres. */
  distance: number
  /** Whether it ends at the goal. */
  complete: boolean
}

/** How many points are tried before `randomPointNear` settles for the middle. */
const TRIES = 24

export function closestPoint({ terrain }: MeshGround, point: Vector3): Vector3 | null {
  const found = new Vector3()
  if (!terrain?.finder.nearest(point, found)) return null
  terrain.surface.settle(found)
  return found
}

export function findPath({ terrain }: MeshGround, from: Vector3, to: Vector3): NavMeshPath {
  const route = new Route()
  if (terrain) {
    // A game's own questions do not hold up its agents.
    const { work } = terrain.finder
    terrain.finder.plan(from, to, route)
    terrain.finder.work = work
    for (const corner of route.corners) terrain.surface.settle(corner)
    route.measure()
  }
  return { points: route.corners, distance: route.rest[0] ?? 0, complete: route.complete }
}

export function randomPoint({ terrain, polygons }: MeshGround, random: Random): Vector3 | null {
  const point = polygons && pickPoint(polygons, random)
  if (point) terrain!.surface.settle(point)
  return point
}

export function randomPointNear(ground: MeshGround, random: Random, near: Vector3, radius: number): Vector3 | null {
  for (let i = 0; i < TRIES; i++) {
    const [distance, angle] = [radius * Math.sqrt(random()), random() * Math.PI * 2]
    const offset = new Vector3(distance * sin(angle), 0, distance * cos(angle))
    const { points, complete } = findPath(ground, near, offset.add(near))
    if (complete && across(points.at(-1)!, near) <= radius) return points.at(-1)!
  }
  return closestPoint(ground, near)
}
