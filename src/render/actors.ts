import { Color, Matrix4, type Mesh, type Quaternion, type Vector3 } from 'three'
import type { Body } from '../contracts/bodies.js'
import { describe } from '../formats/describe.js'
import type { Engine } from '../kernel/engine.js'
import { POSE, ROTATION, SCALE } from '../scene/motion.js'
import type { Content } from './content.js'
import { Copies } from './copies.js'
import { DrawnNode } from './drawn-node.js'
import { colorOf, copyFault, PoseTable, type CopyTransform } from './pose-table.js'
import { SavedCopies } from './saved-copies.js'

/** The most copies in one `<Actors>`. Their matrices alone take 256 MB. */
const MOST_COPIES = 4_000_000
/** In `movedAt`: the copy is drawn where it is; or was set outside a tick, and has only to be drawn there. */
const RESTING = -1
const JUMPED = -2

/** The copies that differ from the props, by index. */
interface Differences {
  poses: Record<string, number[]>
  colors: Record<string, number[]>
}

const matrix = new Matrix4()
const color = new Color()

/** What an `<Actors>` is in the scene, and what its `ref` gives. */
export class ActorsObject extends DrawnNode {
  override readonly component: string = 'Actors'
  /** A streamed level gives its scenery as a table, which the garbage collector need not walk. That is `poses` too, until a copy moves. */
  private transforms: readonly CopyTransform[] | PoseTable = []
  private poses = new PoseTable(0)
  private colors: Float32Array | null = null
  /** The copies whose colours `set` has changed. */
  private readonly tinted = new Set<number>()
  private readonly meshes: Copies[] = []
  /** The tick in which each copy last moved. */
  private movedAt = new Int32Array(0)
  /** The copies that are not resting. */
  private active = new Int32Array(0)
  private activeCount = 0

  override get count(): number {
    return this.poses.count
  }

  /** @internal The true pose of every copy. */
  get copyPoses(): Float64Array {
    return this.poses.now
  }

  /** Changes one copy. What the transform leaves out is kept. In a tick, the move is drawn interpolated. */
  set(index: number, transform: CopyTransform): void {
    this.checkIndex(index)
    const fault = copyFault(transform)
    if (fault) throw new TypeError(`${this.label}.set(${index}) was given ${fault}`)
    this.move(index, false)
    this.poses.set(index, transform, false)
    this.watcher?.moved(index)
    if (colorOf(transform) !== undefined) this.tinted.add(index)
    if (this.tint(index, transform)) this.show(this.content)
  }

  /** One copy's rigid body, when it has the `body` prop. */
  bodyAt(index: number): Body | undefined {
    this.checkIndex(index)
    return this.rig?.bodyAt(index)
  }

  /** @internal A copy's body has moved it. */
  carry(index: number, position: Vector3, rotation: Quaternion, jump: boolean): void {
    this.move(index, jump)
    position.toArray(this.poses.now, index * POSE)
    rotation.toArray(this.poses.now, index * POSE + ROTATION)
  }

  /** @internal */
  getScaleAt(index: number, target: Vector3): void {
    target.fromArray(this.poses.now, index * POSE + SCALE)
  }

  /** Reads one copy's matrix, in the space of the `<Actors>`. */
  getMatrixAt(index: number, target: Matrix4): Matrix4 {
    this.checkIndex(index)
    return this.poses.compose(index, target.identity())
  }

  /** @internal */
  setTransforms(transforms: readonly CopyTransform[] | PoseTable, engine: Engine): void {
    if (transforms === this.transforms) return
    const report = (fault: string): void => engine.log.once('error', `${this.label} has ${fault}`)
    const packed = transforms instanceof PoseTable
    if (!packed && !Array.isArray(transforms)) return report(`transforms ${describe(transforms)}. Give an array.`)
    const list: readonly CopyTransform[] = packed ? [] : transforms
    const count = packed ? transforms.count : list.length
    if (count > MOST_COPIES) return report(`${count} transforms. The most is ${MOST_COPIES}.`)
    if (this.stage) engine.stats.actors += count - this.count
    this.transforms = transforms
    const before = this.poses
    this.poses = packed ? transforms : new PoseTable(count)
    this.movedAt = new Int32Array(count).fill(RESTING)
    this.active = new Int32Array(count)
    this.activeCount = 0
    const wasColored = this.colors !== null
    this.colors = null
    this.tinted.clear()
    let firstFault: string | undefined
    for (let index = 0; index < list.length; index++) {
      const fault = copyFault(list[index])
      if (fault) firstFault ??= `at transforms[${index}] ${fault}`
      this.poses.set(index, fault ? { scale: 0 } : list[index], true)
      this.tint(index, list[index])
    }
    if (packed) this.watcher?.moved(undefined, true)
    else this.poses.inherit(before, (index) => this.watcher?.moved(index, true))
    if (firstFault) report(firstFault)
    if (wasColored === (this.colors !== null)) this.placeAll()
    else this.show(this.content)
  }

  /** @internal */
  saveCopies(): Differences | undefined {
    const saved: Differences = { poses: {}, colors: {} }
    const given = this.givenPoses()
    const { now } = this.poses
    let any = this.tinted.size > 0
    for (let index = 0; index < this.count; index++) {
      let at = index * POSE
      while (at < (index + 1) * POSE && now[at] === given[at]) at++
      if (at === (index + 1) * POSE) continue
      saved.poses[index] = [...now.subarray(index * POSE, (index + 1) * POSE)]
      any = true
    }
    for (const index of this.tinted) saved.colors[index] = [...this.colors!.subarray(index * 3, index * 3 + 3)]
    return any ? saved : undefined
  }

  /** @internal */
  restoreCopies(saved: Differences | undefined): void {
    const given = this.givenPoses()
    const wasColored = this.colors !== null
    for (let index = 0; index < this.count; index++) {
      const pose = saved?.poses[index] ?? given.subarray(index * POSE, (index + 1) * POSE)
      const tint = saved?.colors[index]
      if (this.tinted.delete(index))
        color.set(colorOf((this.transforms as CopyTransform[])[index]) ?? 'white').toArray(this.colors!, index * 3)
      if (tint) {
        this.tint(index, { color: new Color().fromArray(tint) })
        this.tinted.add(index)
      }
      this.move(index, true)
      this.poses.now.set(pose, index * POSE)
    }
    this.watcher?.moved(undefined, true)
    if (wasColored !== (this.colors !== null)) this.show(this.content)
  }

  /** @internal */
  override mount(engine: Engine): void {
    engine.stats.actors += this.count
    engine.system(SavedCopies)
    super.mount(engine)
  }

  /** @internal */
  override unmount(): void {
    if (this.stage) this.stage.engine.stats.actors -= this.count
    super.unmount()
  }

  /** Runs before a ray meets the copies, which in a tick must be where they truly are and not where they were drawn. */
  override raycast(): void {
    if (!this.stage?.engine.loop.ticking) return
    this.updateWorldMatrix(true, true)
    this.changed()
  }

  protected override show(content: Content | null): void {
    for (const copies of this.meshes.splice(0)) copies.free()
    this.updateWorldMatrix(true, false)
    content?.root?.updateMatrixWorld(true)
    content?.root?.traverseVisible((node) => {
      if ((node as Partial<Mesh>).isMesh)
        this.meshes.push(new Copies(this.stage!.engine, this, node as Mesh, !!this.colors))
    })
    this.placeAll()
  }

  protected override updateChildren(moved: boolean): void {
    super.updateChildren(moved)
    if (this.activeCount > 0) this.touch()
  }

  protected override changed(): void {
    const { loop } = this.stage!.engine
    const { active, movedAt, meshes } = this
    let kept = 0
    for (let i = 0; i < this.activeCount; i++) {
      const index = active[i]
      const moving = movedAt[index] >= loop.clock.tick - 1 && movedAt[index] >= 0
      this.place(index, this.poses.compose(index, matrix, moving ? loop : undefined))
      if (moving) active[kept++] = index
      else movedAt[index] = RESTING
    }
    this.activeCount = kept
    for (let i = 0; i < meshes.length; i++) meshes[i].flush()
  }

  private givenPoses(): Float64Array {
    if (this.transforms instanceof PoseTable) return this.transforms.now
    const table = new PoseTable(this.count)
    this.transforms.forEach((copy, index) => table.set(index, copyFault(copy) ? { scale: 0 } : copy, true))
    return table.now
  }

  /** Notes that a copy is about to change. */
  private move(index: number, jump: boolean): void {
    if (this.poses === this.transforms) {
      this.poses = new PoseTable(this.count)
      this.poses.now.set(this.transforms.now)
    }
    const loop = this.stage?.engine.loop
    const when = loop?.ticking && !jump ? loop.clock.tick : JUMPED
    if (this.movedAt[index] === RESTING) this.active[this.activeCount++] = index
    if (when !== JUMPED && this.movedAt[index] !== when) this.poses.remember(index)
    this.movedAt[index] = when
    this.touch()
  }

  private placeAll(): void {
    for (const copies of this.meshes) copies.truncate(this.count)
    if (this.meshes.length > 0) for (let i = 0; i < this.count; i++) this.place(i, this.poses.compose(i, matrix))
    this.touch()
  }

  private place(index: number, pose: Matrix4): void {
    const { meshes, colors } = this
    const tint = colors ? color.fromArray(colors, index * 3) : undefined
    for (let i = 0; i < meshes.length; i++) meshes[i].place(index, pose, tint)
  }

  /** Keeps a copy's colour, if it has one. Returns whether it is the first copy that does. */
  private tint(index: number, transform: CopyTransform): boolean {
    const tint = colorOf(transform)
    if (tint === undefined) return false
    const first = !this.colors
    this.colors ??= new Float32Array(this.count * 3).fill(1)
    color.set(tint).toArray(this.colors, index * 3)
    return first
  }

  private checkIndex(index: number): void {
    if (Number.isInteger(index) && index >= 0 && index < this.count) return
    throw new RangeError(`${this.label} has ${this.count} copies, so there is no copy ${index}.`)
  }
}
