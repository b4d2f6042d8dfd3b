import { Box3, Sphere, Vector3 } from 'three'
import type { CellLists } from './cell-lists.js'
import { encloseReach } from './enclose-reach.js'
import { ALL_ROUND, type Reach } from './reach.js'

/** Half the diagonal of a cell, in cells. */
const CELL_RADIUS = Math.sqrt(3) / 2
/** In a wrapping grid, a light with a longer radius than this many cells is simply listed in all of them. */
const MAX_WRAPPED_RADIUS = 24

const ball = new Sphere()
/** The first and last cells of the box round `ball`. */
const span = new Box3()
const apex = new Vector3()

/** A box of equal cubic cells. One that wraps repeats through all of space, and its counts are powers of two. */
export class CellGrid {
  /** The world position of the lowest corner. */
  readonly corner = new Vector3()
  /** Cells along each axis. */
  readonly counts = new Vector3(1, 1, 1)
  /** A cell's edge, in metres. */
  size = 1
  /** The number of this grid's first cell in the lists. */
  first = 0

  constructor(private readonly wraps: boolean) {}

  get cells(): number {
    return this.counts.x * this.counts.y * this.counts.z
  }

  /** In a wrapping grid, the radius in metres past which a light is listed in every cell. */
  get coveringRadius(): number {
    return MAX_WRAPPED_RADIUS * this.size
  }

  /** About how many entries `fill` would write. */
  cost(lights: readonly Reach[]): number {
    const { min, max } = span
    let entries = 0
    for (let i = 0; i < lights.length; i++) {
      if (this.covers(lights[i]) || !this.locate(lights[i])) continue
      entries += ((max.x - min.x + 1) * (max.y - min.y + 1) * (max.z - min.z + 1) * Math.PI) / 6
    }
    return Math.round(entries)
  }

  /** Lists each light but the roving ones, numbered from 1, in every cell that it reaches. */
  fill(lists: CellLists, lights: readonly Reach[]): void {
    const { first } = this
    lists.clear(first)
    for (let i = 0; i < lights.length; i++) {
      if (!lights[i].roving && this.covers(lights[i])) lists.add(first, first, i + 1)
    }
    lists.spread(first, this.cells)
    for (let i = 0; i < lights.length; i++) {
      if (!lights[i].roving && !this.covers(lights[i])) this.insert(lists, lights[i], i + 1)
    }
  }

  /** Lists one more light. */
  add(lists: CellLists, light: Reach, number: number): void {
    if (this.covers(light)) lists.add(this.first, this.first + this.cells - 1, number)
    else this.insert(lists, light, number)
  }

  /** Whether a light goes in every cell, which costs nothing to build. */
  private covers({ position, radius, angle }: Reach): boolean {
    if (radius === Infinity) return true
    if (this.wraps) return radius > this.coveringRadius
    const r = radius / this.size
    const { x, y, z } = this.toCells(apex.copy(position))
    const { x: nx, y: ny, z: nz } = this.counts
    const farthest = Math.max(x, nx - x) ** 2 + Math.max(y, ny - y) ** 2 + Math.max(z, nz - z) ** 2
    return angle === ALL_ROUND && farthest <= r * r
  }

  /** Cuts the light's ball into rows of cells, which finds exactly the cells that the ball touches. */
  private insert(lists: CellLists, light: Reach, number: number): void {
    if (!this.locate(light)) return
    const { radius: r } = ball
    const { x: cx, y: cy, z: cz } = ball.center
    const { min, max } = span
    const { x: nx } = this.counts
    const spot = light.angle !== ALL_ROUND
    const cos = Math.cos(light.angle)
    const sin = Math.sin(light.angle)
    const axis = light.direction
    this.toCells(apex.copy(light.position))

    for (let y = min.y | 0; y <= max.y; y++) {
      const dy = Math.max(0, y - cy, cy - y - 1)
      for (let z = min.z | 0; z <= max.z; z++) {
        const dz = Math.max(0, z - cz, cz - z - 1)
        const left = r * r - dy * dy - dz * dz
        if (left < 0) continue
        const half = Math.sqrt(left)
        const firstX = Math.max(min.x, Math.floor(cx - half)) | 0
        const lastX = Math.min(max.x, Math.floor(cx + half)) | 0
        const row = this.rowAt(y, z)
        if (!spot && !this.wraps) {
          lists.add(row + firstX, row + lastX, number)
          continue
        }
        for (let x = firstX; x <= lastX; x++) {
          if (spot) {
            const px = x + 0.5 - apex.x
            const py = y + 0.5 - apex.y
            const pz = z + 0.5 - apex.z
            const along = px * axis.x + py * axis.y + pz * axis.z
            const across = Math.sqrt(Math.max(0, px * px + py * py + pz * pz - along * along))
            if (across * cos - along * sin > CELL_RADIUS) continue
          }
          lists.addOnce(row + (this.wraps ? x & (nx - 1) : x), number)
        }
      }
    }
  }

  /** Sets `ball` and `span` for a light, in cells, and says whether any of it is in the grid. */
  private locate(light: Reach): boolean {
    encloseReach(light, ball)
    const { x, y, z } = this.toCells(ball.center)
    const r = (ball.radius /= this.size)
    const { min, max } = span
    const least = this.wraps ? -Infinity : 0
    const beyond = this.wraps ? Infinity : -1
    min.x = Math.max(least, Math.floor(x - r))
    min.y = Math.max(least, Math.floor(y - r))
    min.z = Math.max(least, Math.floor(z - r))
    max.x = Math.min(this.counts.x + beyond, Math.floor(x + r))
    max.y = Math.min(this.counts.y + beyond, Math.floor(y + r))
    max.z = Math.min(this.counts.z + beyond, Math.floor(z + r))
    return !span.isEmpty()
  }

  /** Spelt out, as V8 boxes a fraction that is passed to a function which it has not inlined. */
  private toCells(point: Vector3): Vector3 {
    point.x = (point.x - this.corner.x) / this.size
    point.y = (point.y - this.corner.y) / this.size
    point.z = (point.z - this.corner.z) / this.size
    return point
  }

  private rowAt(y: number, z: number): number {
    const { x: nx, y: ny, z: nz } = this.counts
    return (this.first + (this.wraps ? (y & (ny - 1)) * nz + (z & (nz - 1)) : y * nz + z) * nx) | 0
  }
}
