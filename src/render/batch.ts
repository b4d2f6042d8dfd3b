import { Box3, MathUtils, type Camera, type Object3D } from 'three'
import type { Stats } from '../kernel/stats.js'
import { Queue } from '../scene/roster.js'
import { Cell, type CellStyle, type Instance } from './cell.js'

/** A cell holds about this many vertices at most, beyond which culling half of it saves more than a draw call costs. */
const CELL_VERTICES = 32_768
const FEWEST_PER_FULL_CELL = 64
const MOST_PER_CELL = 1024
/** A cell that is not full is still split when it is wider than this, in metres, and has enough in it to be worth culling. */
const WIDE = 32
const WORTH_CULLING_VERTICES = 4096
/** Past this width it is split however little is in it. In metres. */
const VAST = 256
/** A batch of up to this many full cells stays in one piece while all of it is in view, when a split would only add draw calls. */
const MOST_UNSPLIT = 4
/** Strays are moved to their cells after each copy has moved about this often. */
const MOVES_PER_REFIT = 30
const UNIT: readonly number[] = [1, 1, 1]

/** A plane that parts two regions. Copies whose origin is below `at` on the axis belong to `low`. */
class Split {
  constructor(
    readonly axis: number,
    readonly at: number,
    public low: Split | Cell,
    public high: Split | Cell,
  ) {}
}

const cellsOf = (node: Split | Cell | null): Cell[] =>
  node instanceof Split ? [...cellsOf(node.low), ...cellsOf(node.high)] : node ? [node] : []

/**
 * All the copies of one geometry and material, in cells that are the leaves of a k-d tree.
 * The cells fit the content: a fixed grid gives a sparse world hundreds of draw calls, or a dense one no culling.
 */
export class Batch {
  count = 0
  private root: Split | Cell | null = null
  private cells = 0
  /** Whether its only cell is due to be split, and is wholly in view. */
  private spared = false
  private readonly untidy = new Queue<Cell>()
  private readonly vertices: number
  /** The geometry's box when it was last measured, and that as a centre and a half size. */
  private readonly box = new Box3()
  private readonly shape: number[] = []
  private readonly fullCell: number

  /** `mostCells` caps the splits made for width alone, and `expected` is how many copies its first cell has room for. */
  constructor(
    readonly style: CellStyle,
    private readonly parent: Object3D,
    private readonly stats: Stats,
    private readonly mostCells: number,
    private expected?: number,
  ) {
    this.vertices = style.geometry.attributes.position?.count ?? 0
    this.fullCell = MathUtils.clamp(CELL_VERTICES / this.vertices, FEWEST_PER_FULL_CELL, MOST_PER_CELL)
    this.measure()
  }

  /** Adds a copy, or moves it if it is here already. `size` scales it along its own axes. */
  place(instance: Instance, matrix: readonly number[], size = UNIT): void {
    if (instance.cell) {
      this.announce(instance)
      instance.cell.looseness++
    } else {
      this.root ??= this.createCell(this.expected)
      this.expected = undefined
      this.cellAt(matrix, 0).insert(instance)
      this.count++
    }
    instance.cell!.write(instance.slot, matrix, size)
    this.announce(instance)
    this.list(instance.cell!)
  }

  remove(instance: Instance): void {
    const { cell } = instance
    if (!cell) return
    this.announce(instance)
    cell.vacate(instance.slot)
    instance.cell = null
    this.count--
    this.list(cell)
  }

  /** Splits, merges and uploads whatever has changed. Call it before drawing, with the camera if the cells are in world space. */
  flush(camera?: Camera): void {
    const { root, spared, style } = this
    if (!style.geometry.boundingBox?.equals(this.box)) this.measure()
    if (camera && root instanceof Cell) {
      // A shadow sees less than the camera does.
      const small = this.count <= MOST_UNSPLIT * this.fullCell && !(style.castShadow && style.changes.listener)
      this.spared = small && this.shouldSplit(root) && root.liesWithin(camera)
      if (spared && !this.spared) this.list(root)
    }
    this.untidy.drain(this.tidy)
  }

  free(): void {
    for (const cell of cellsOf(this.root)) this.freeCell(cell)
    this.root = null
    this.untidy.drain(() => {})
  }

  private announce({ cell, slot }: Instance): void {
    if (this.style.castShadow) this.style.changes.listener?.(cell!, slot)
  }

  private measure(): void {
    const { geometry } = this.style
    if (!geometry.boundingBox) geometry.computeBoundingBox()
    const { min, max } = this.box.copy(geometry.boundingBox!)
    this.shape.splice(0, 6, ...min.clone().lerp(max, 0.5), ...max.clone().sub(min).multiplyScalar(0.5))
    for (const cell of cellsOf(this.root)) {
      cell.fitted = false
      this.list(cell)
    }
  }

  private readonly tidy = (cell: Cell): void => {
    cell.listed = false
    if (cell.looseness > cell.count * MOVES_PER_REFIT) this.refit(cell)
    if (cell.count === 0) this.root = this.without(this.root!, cell)
    else if (this.spared || !(this.shouldSplit(cell) && this.split(cell))) cell.publish()
  }

  private list(cell: Cell): void {
    if (!cell.listed) this.untidy.push(cell)
    cell.listed = true
  }

  private cellAt(matrices: ArrayLike<number>, from: number): Cell {
    let node = this.root!
    while (node instanceof Split) node = matrices[from + 12 + node.axis] < node.at ? node.low : node.high
    return node
  }

  private refit(cell: Cell): void {
    for (let slot = cell.count - 1; slot >= 0; slot--) {
      const home = this.cellAt(cell.instanceMatrix.array, slot * 16)
      if (home === cell) continue
      home.adopt(cell.instances[slot])
      this.list(home)
    }
    cell.looseness = 0
  }

  private shouldSplit({ count, bounds: { min, max } }: Cell): boolean {
    if (count > this.fullCell) return true
    if (count < 2 || this.cells >= this.mostCells) return false
    const width = Math.max(max.x - min.x, max.y - min.y, max.z - min.z)
    return width > (count * this.vertices >= WORTH_CULLING_VERTICES ? WIDE : VAST)
  }

  /** Halves the longest side of the box round the copies' origins. Returns false when they are all in one place. */
  private split(cell: Cell): boolean {
    const matrices = cell.instanceMatrix.array
    let [axis, middle, longest] = [0, 0, 0]
    for (let side = 0; side < 3; side++) {
      let [low, high] = [Infinity, -Infinity]
      for (let at = 12 + side; at < cell.count * 16; at += 16) {
        if (matrices[at] < low) low = matrices[at]
        if (matrices[at] > high) high = matrices[at]
      }
      if (high - low > longest && high - low < Infinity) [axis, middle, longest] = [side, (low + high) / 2, high - low]
    }
    if (longest === 0) return false
    this.root = this.replace(this.root!, cell, new Split(axis, middle, cell, this.createCell()))
    this.refit(cell)
    cell.trim()
    this.list(cell)
    return true
  }

  private replace(node: Split | Cell, cell: Cell, next: Split): Split | Cell {
    if (!(node instanceof Split)) return node === cell ? next : node
    node.low = this.replace(node.low, cell, next)
    node.high = this.replace(node.high, cell, next)
    return node
  }

  private without(node: Split | Cell, cell: Cell): Split | Cell | null {
    if (node === cell) this.freeCell(cell)
    if (!(node instanceof Split)) return node === cell ? null : node
    const low = this.without(node.low, cell)
    const high = this.without(node.high, cell)
    return low && high ? Object.assign(node, { low, high }) : (low ?? high)
  }

  private createCell(capacity?: number): Cell {
    const cell = new Cell(this.style, this.shape, capacity)
    this.parent.add(cell)
    cell.matrixWorld.copy(this.parent.matrixWorld)
    this.cells++
    this.stats.batches++
    this.list(cell)
    return cell
  }

  private freeCell(cell: Cell): void {
    cell.free()
    this.cells--
    this.stats.batches--
  }
}
