import { createNavGraph, type NavGraph } from 'footlight/core'
import { Box3, Vector3, type Object3D } from 'three'
import { grid, PATROL, type Triple } from './plan.js'

/** In metres: the room that the guard needs to each side and overhead, and the most that he steps up or down. */
const CLEARANCE = 0.34
const HEADROOM = 1.9
const STEP_UP = 0.2
/** How often the ground is tried along an edge, in metres. */
const STRIDE = 0.08

/** From a node to its neighbours, in metres. The knight's moves keep a diagonal run from zigzagging. */
const MOVES = grid([-2, -1, 0, 1, 2], [-2, -1, 0, 1, 2]).filter(([x, z]) => x % 2 !== 0 || z % 2 !== 0)

interface Block {
  box: Box3
  /** Its outline, grown by the clearance. */
  wide: Box3
  walkable: boolean
}

const cellOf = (x: number, z: number): number => Math.floor(x) * 1000 + Math.floor(z)

const covers = ({ min, max }: Box3, x: number, z: number): boolean =>
  x > min.x - 1e-3 && x < max.x + 1e-3 && z > min.z - 1e-3 && z < max.z + 1e-3

/** Gives the height of the floor at a spot, or NaN where there is no room to stand. */
function survey(solids: readonly Object3D[], floors: ReadonlySet<Object3D>): (x: number, z: number) => number {
  const cells = new Map<number, Block[]>()
  for (const solid of solids) {
    solid.updateWorldMatrix(true, true)
    const box = new Box3().setFromObject(solid)
    const wide = box.clone().expandByVector(new Vector3(CLEARANCE, 0, CLEARANCE))
    const block = { box, wide, walkable: floors.has(solid) }
    for (let x = Math.floor(wide.min.x); x <= wide.max.x; x++) {
      for (let z = Math.floor(wide.min.z); z <= wide.max.z; z++) {
        cells.set(cellOf(x, z), [...(cells.get(cellOf(x, z)) ?? []), block])
      }
    }
  }
  return (x, z) => {
    const blocks = cells.get(cellOf(x, z)) ?? []
    let floor = -Infinity
    for (const { box, walkable } of blocks) if (walkable && covers(box, x, z)) floor = Math.max(floor, box.max.y)
    for (const { wide, walkable } of blocks) {
      const rises = wide.max.y > floor + (walkable ? 2 * STEP_UP : 0.01)
      if (rises && wide.min.y < floor + HEADROOM && covers(wide, x, z)) return NaN
    }
    return floor > -Infinity ? floor : NaN
  }
}

/** A node on every square metre that can be walked to from the patrol, so that moving the furniture moves the graph. */
export function createWalkways(solids: readonly Object3D[], floors: readonly Object3D[]): NavGraph {
  const floorAt = survey(solids, new Set(floors))
  const canWalk = ([x, y, z]: Triple, dx: number, dz: number): boolean => {
    const strides = Math.ceil(Math.hypot(dx, dz) / STRIDE)
    for (let i = 1, before = y; i <= strides; i++) {
      const floor = floorAt(x + (dx * i) / strides, z + (dz * i) / strides)
      if (!(Math.abs(floor - before) <= STEP_UP)) return false
      before = floor
    }
    return true
  }
  const nodes = new Map<number, { id: number; position: Triple; reachable: number[] }>()
  const reach = (x: number, z: number): number => {
    const id = cellOf(x, z)
    if (!nodes.has(id)) nodes.set(id, { id, position: [x, floorAt(x, z), z], reachable: [] })
    return id
  }
  reach(...PATROL[0])
  // The loop also visits the nodes that it adds.
  for (const { id, position, reachable } of nodes.values()) {
    for (const [dx, dz] of MOVES) {
      const [x, z] = [position[0] + dx, position[2] + dz]
      if (nodes.get(cellOf(x, z))?.reachable.includes(id) || canWalk(position, dx, dz)) reachable.push(reach(x, z))
    }
  }
  return createNavGraph([...nodes.values()])
}
