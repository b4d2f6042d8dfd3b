import { Vector3 } from 'three'
import type { CellLists } from './cell-lists.js'
import { ALL_ROUND, type Reach } from './reach.js'

/** Half the diagonal of a cell, in cells. */
const CELL_RADIUS = Math.sqrt(3) / 2
/** In a wrapping grid, a light with a longer radius than this many cells is simply listed in all of them. */
const MAX_WRAPPED_RADIUS = 24

const centre = new Vector3()
const apex = new Vector3()

/** Sets `out` to the centre of a small ball round all that a light reaches, and returns the ball's radius. */
export function boundingBall({ position, direction, radius, angle }: Reach, out: Vector3): number {
  out.copy(position)
  if (angle === ALL_ROUND || radius === Infinity) return radius
  const narrow = angle < Math.PI / 4
  const along = narrow ? radius / (2 * Math.cos(angle)) : radius * Math.cos(angle)
  out.addScaledVector(direction, along)
  return narrow ? along : radius * Math.sin(angle)
}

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

  /** The cell that holds a point, or -1 outside a grid that does not wrap. */
  cellAt(point: Vector3): number {
    const { x, y, z } = this.toCells(centre.copy(point)).floor()
    const { x: nx, y: ny, z: nz } = this.counts
    if (this.wraps) return this.rowAt(y, z) + (x & (nx - 1))
    return Math.min(x, y, z) < 0 || x >= nx || y >= ny || z >= nz ? -1 : this.rowAt(y, z) + x
  }

  /** About how many entries `fill` would write. */
  cost(lights: readonly Reach[]): number {
    const { x: nx, y: ny, z: nz } = this.counts
    let entries = 0
    for (let i = 0; i < lights.length; i++) {
      if (this.covers(lights[i])) continue
      const r = boundingBall(lights[i], centre) / this.size
      const { x, y, z } = this.toCells(centre)
      const spanX = Math.max(0, this.high(x + r, nx) - this.low(x - r) + 1)
      const spanY = Math.max(0, this.high(y + r, ny) - this.low(y - r) + 1)
      const spanZ = Math.max(0, this.high(z + r, nz) - this.low(z - r) + 1)
      entries += (spanX * spanY * spanZ * Math.PI) / 6
    }
    return entries
  }

  /** Lists each light, numbered from 1, in every cell that it reaches. */
  fill(lists: CellLists, lights: readonly Reach[]): void {
    lists.clear(this.first)
    for (let i = 0; i < lights.length; i++) if (this.covers(lights[i])) lists.add(this.first, this.first, i + 1)
    lists.spread(this.first, this.cells)
    for (let i = 0; i < lights.length; i++) if (!this.covers(lights[i])) this.insert(lists, lights[i], i + 1)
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
    const r = boundingBall(light, centre) / this.size
    const { x: cx, y: cy, z: cz } = this.toCells(centre)
    const { x: nx, y: ny, z: nz } = this.counts
    if (this.low(cx - r) > this.high(cx + r, nx)) return
    const spot = light.angle !== ALL_ROUND
    const cos = Math.cos(light.angle)
    const sin = Math.sin(light.angle)
    const axis = light.direction
    this.toCells(apex.copy(light.position))

    for (let y = this.low(cy - r), lastY = this.high(cy + r, ny); y <= lastY; y++) {
      const dy = Math.max(0, y - cy, cy - y - 1)
      for (let z = this.low(cz - r), lastZ = this.high(cz + r, nz); z <= lastZ; z++) {
        const dz = Math.max(0, z - cz, cz - z - 1)
        const left = r * r - dy * dy - dz * dz
        if (left < 0) continue
        const half = Math.sqrt(left)
        const firstX = this.low(cx - half)
        const lastX = this.high(cx + half, nx)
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

  private toCells(point: Vector3): Vector3 {
    return point.sub(this.corner).divideScalar(this.size)
  }

  private rowAt(y: number, z: number): number {
    const { x: nx, y: ny, z: nz } = this.counts
    return (this.first + (this.wraps ? (y & (ny - 1)) * nz + (z & (nz - 1)) : y * nz + z) * nx) | 0
  }

  private low(at: number): number {
    return this.wraps ? Math.floor(at) : Math.max(0, Math.floor(at))
  }

  private high(at: number, count: number): number {
    return this.wraps ? Math.floor(at) : Math.min(count - 1, Math.floor(at))
  }
}
