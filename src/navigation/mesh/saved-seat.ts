import type Recast from '@recast-navigation/wasm'
import type { SavedSeat } from './saved-shapes.js'
import type { Surface } from './surface.js'

/** Where a corridor and a boundary keep their members, in words. The bindings reach none of them. */
const CORRIDOR_PATH = 6
const BOUNDARY = { walls: 3, wallCount: 59, polygons: 60, polygonCount: 76 }
const WALL = 7
const AXES = [0, 1, 2]

/** Between steps, this is all of an agent that Detour reads again: its corridor is cut to one polygon in each. */
export function readSeat(agent: Recast.dtCrowdAgent, index: number, surface: Surface): SavedSeat {
  const { wasm } = surface
  const { HEAPU32: words, HEAPF32: floats } = wasm
  const boundary = wasm.getPointer(agent.boundary) / 4
  const floatsAt = (at: number, count: number): number[] => Array.from(floats.subarray(at, at + count))
  return {
    index,
    onMesh: agent.state !== 0,
    position: AXES.map((axis) => agent.get_npos(axis)),
    velocity: AXES.map((axis) => agent.get_vel(axis)),
    polygon: surface.numberOf(words[words[wasm.getPointer(agent.corridor) / 4 + CORRIDOR_PATH] / 4]),
    lookout: agent.params.collisionQueryRange,
    neighbours: Array.from({ length: agent.nneis }, (_, i) => ({
      index: agent.get_neis(i).idx,
      squaredDistance: agent.get_neis(i).dist,
    })),
    centre: floatsAt(boundary, 3),
    walls: Array.from({ length: words[boundary + BOUNDARY.wallCount] }, (_, i) =>
      floatsAt(boundary + BOUNDARY.walls + i * WALL, WALL),
    ),
    polygons: Array.from({ length: words[boundary + BOUNDARY.polygonCount] }, (_, i) =>
      surface.numberOf(words[boundary + BOUNDARY.polygons + i]),
    ),
  }
}

export function writeSeat(agent: Recast.dtCrowdAgent, saved: SavedSeat, surface: Surface): void {
  const { wasm } = surface
  agent.active = true
  agent.state = Number(saved.onMesh)
  agent.params.collisionQueryRange = saved.lookout
  agent.corridor.reset(surface.refOf(saved.polygon), saved.position)
  for (const axis of AXES) {
    agent.set_npos(axis, saved.position[axis])
    agent.set_vel(axis, saved.velocity[axis])
  }
  agent.nneis = saved.neighbours.length
  saved.neighbours.forEach(({ index, squaredDistance }, i) => {
    Object.assign(agent.get_neis(i), { idx: index, dist: squaredDistance })
  })
  const polygons = saved.polygons.map((polygon) => surface.refOf(polygon))
  const boundary = wasm.getPointer(agent.boundary) / 4
  wasm.HEAPF32.set([...saved.centre, ...saved.walls.flat()], boundary)
  wasm.HEAPU32.set([saved.walls.length, ...polygons], boundary + BOUNDARY.wallCount)
  wasm.HEAPU32[boundary + BOUNDARY.polygonCount] = polygons.length
}
