import { Box3, MathUtils, Sphere, Vector3 } from 'three'
import { CellGrid } from './cell-grid.js'
import { CellLists } from './cell-lists.js'
import { encloseReach } from './enclose-reach.js'
import type { Reach } from './reach.js'

/** Fine cells across a typical light's radius. More makes shorter lists and a slower build. */
const CELLS_PER_RADIUS = 4
/** The least edge of a fine cell, in metres, so that a shower of sparks does not shrink the fine grid to nothing. */
const MIN_CELL = 0.4
/** The edge of a coarse cell, in fine cells. */
const COARSE_CELL = 4
const MAX_FINE_CELLS = 100_000
const MAX_COARSE_CELLS = 32_768
/** List entries that one build may write. Cells grow until the lights fit, so a build's time has a bound. */
const MAX_FINE_ENTRIES = 250_000
const MAX_COARSE_ENTRIES = 100_000
const GROWTH = 1.2
/** A light with this many times the typical radius does not stretch the fine grid. */
const OUTSIZE = 4
/** When the fine grid cannot hold every light, it gives up height until it is this many times as wide as tall. */
const FLATNESS = 3
/** How far ahead of the viewer the fine grid is centred, and how far that spot may drift before it follows, in cells. */
const LEAD = 20
const DRIFT = 10
/** A light counts as roving for this many builds after it moves, unless more than this share of the lights do. */
const ROVING_BUILDS = 300
const MAX_ROVING_SHARE = 0.25

const ball = new Sphere()
const box = new Box3()
const corner = new Vector3()
const focus = new Vector3()

/**
 * Sorts lights into cells of world space, so that one build serves every camera. A fine grid covers the lights, or in a
 * large world those round the viewer. Everything outside it falls in a coarse grid that wraps, and so has no bounds.
 */
export class Clusters {
  readonly lists = new CellLists()
  readonly fine = new CellGrid(false)
  readonly coarse = new CellGrid(true)
  /** Counts builds. */
  version = 0

  /** The lists without the roving lights, so that one carried torch does not cost a sorting of a thousand fixed ones. */
  private readonly still = new CellLists()
  private readonly bounds = new Box3()
  private readonly focus = new Vector3()
  private holdsAll = true

  /** Catches up with the same lights as at the last `build`, as cheaply as it can, and says whether the lists changed. */
  update(lights: readonly Reach[], eye: Vector3, forward: Vector3): boolean {
    let reshaped = false
    let stale = this.leftBehind(eye, forward)
    for (let i = 0; i < lights.length; i++) {
      const light = lights[i]
      if (!light.reshaped) continue
      light.reshaped = false
      light.reshapedAt = this.version
      reshaped = true
      stale ||= !light.roving
    }
    if (stale) this.build(lights, eye, forward)
    else if (reshaped) this.addRoving(lights)
    return stale || reshaped
  }

  /** `eye` and `forward` say where the fine grid is most use; the lists are right everywhere, whatever they are. */
  build(lights: readonly Reach[], eye: Vector3, forward: Vector3): void {
    const { fine, coarse } = this
    const radius = typicalRadius(lights)
    this.bound(lights, radius * OUTSIZE)

    fine.size = Math.max(MIN_CELL, radius / CELLS_PER_RADIUS)
    coarse.size = fine.size * COARSE_CELL
    for (; ; fine.size *= GROWTH) {
      this.placeFine(eye, forward)
      if (fine.cost(lights) <= MAX_FINE_ENTRIES) break
    }
    coarse.corner.copy(fine.corner)
    while (coarse.cost(lights) > MAX_COARSE_ENTRIES) coarse.size *= GROWTH
    this.placeCoarse(lights)

    const anyRoving = this.markRoving(lights)
    const lists = anyRoving ? this.still : this.lists
    lists.reset(fine.cells + coarse.cells)
    fine.fill(lists, lights)
    coarse.fill(lists, lights)
    if (anyRoving) this.addRoving(lights)
    else this.version++
  }

  /** Whether the viewer has gone so far that the fine grid should follow. */
  private leftBehind(eye: Vector3, forward: Vector3): boolean {
    if (this.holdsAll) return false
    const { size } = this.fine
    return (
      focus
        .copy(eye)
        .addScaledVector(forward, LEAD * size)
        .distanceTo(this.focus) >
      DRIFT * size
    )
  }

  private markRoving(lights: readonly Reach[]): boolean {
    const since = this.version - ROVING_BUILDS
    let count = 0
    for (let i = 0; i < lights.length; i++) if (lights[i].reshapedAt > since) count++
    const worthIt = count > 0 && count <= lights.length * MAX_ROVING_SHARE
    for (let i = 0; i < lights.length; i++) {
      lights[i].roving = worthIt && lights[i].reshapedAt > since
      lights[i].reshaped = false
    }
    return worthIt
  }

  private addRoving(lights: readonly Reach[]): void {
    this.lists.copy(this.still)
    for (let i = 0; i < lights.length; i++) {
      if (!lights[i].roving) continue
      this.fine.add(this.lists, lights[i], i + 1)
      this.coarse.add(this.lists, lights[i], i + 1)
    }
    this.version++
  }

  private bound(lights: readonly Reach[], maxRadius: number): void {
    const bounds = this.bounds.makeEmpty()
    for (let i = 0; i < lights.length; i++) {
      if (lights[i].radius > maxRadius) continue
      encloseReach(lights[i], ball)
      bounds.union(ball.getBoundingBox(box))
    }
  }

  private placeFine(eye: Vector3, forward: Vector3): void {
    const { bounds, fine } = this
    const { counts, size } = fine
    bounds.getSize(counts).divideScalar(size).ceil().clampScalar(1, MAX_FINE_CELLS)
    this.holdsAll = fine.cells <= MAX_FINE_CELLS
    while (fine.cells > MAX_FINE_CELLS) {
      const axis = longestAxis(counts, FLATNESS)
      counts.setComponent(axis, Math.floor(counts.getComponent(axis) * 0.95))
    }
    this.focus.copy(eye).addScaledVector(forward, LEAD * size)
    if (bounds.isEmpty()) fine.corner.copy(eye)
    else {
      corner.copy(bounds.max).addScaledVector(counts, -size)
      fine.corner
        .copy(this.focus)
        .addScaledVector(counts, -size / 2)
        .min(corner)
        .max(bounds.min)
    }
  }

  private placeCoarse(lights: readonly Reach[]): void {
    const { coarse, fine } = this
    const { counts } = coarse
    coarse.first = fine.cells
    this.bound(lights, coarse.coveringRadius)
    this.bounds.getSize(counts).divideScalar(coarse.size).addScalar(1).clampScalar(1, MAX_COARSE_CELLS)
    counts.set(
      MathUtils.ceilPowerOfTwo(counts.x),
      MathUtils.ceilPowerOfTwo(counts.y),
      MathUtils.ceilPowerOfTwo(counts.z),
    )
    while (coarse.cells > MAX_COARSE_CELLS) {
      const axis = longestAxis(counts, 1)
      counts.setComponent(axis, counts.getComponent(axis) / 2)
    }
  }
}

/** The geometric mean of the limited radii, which a few huge lights barely move. */
function typicalRadius(lights: readonly Reach[]): number {
  let sum = 0
  let count = 0
  for (let i = 0; i < lights.length; i++) {
    if (lights[i].radius === Infinity) continue
    sum += Math.log(lights[i].radius)
    count++
  }
  return count === 0 ? CELLS_PER_RADIUS : Math.exp(sum / count)
}

function longestAxis({ x, y, z }: Vector3, weightOfY: number): number {
  if (y * weightOfY > Math.max(x, z)) return 1
  return x > z ? 0 : 2
}
