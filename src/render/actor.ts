import { Vector3, type Mesh, type Object3D } from 'three'
import type { ActorAnimator, LazyPose } from '../contracts/animation.js'
import type { Body } from '../contracts/bodies.js'
import type { Engine } from '../kernel/engine.js'
import { isShownIn } from '../scene/anchor.js'
import { matrixObstacle, meshObstacle } from './batchable.js'
import type { Batch } from './batch.js'
import { Batcher } from './batcher.js'
import type { Instance } from './cell.js'
import type { Content } from './content.js'
import { DrawnNode } from './drawn-node.js'
import { Part } from './part.js'
import type { Mirror } from './reflection/mirror.js'
import type { SkinnedPart } from './skinned-part.js'

const ONE = new Vector3(1, 1, 1)
const NO_PARTS: readonly Part[] = Object.freeze([])

/** What an `<Actor>` is in the scene, and what its `ref` gives. */
export class ActorObject extends DrawnNode {
  override readonly component: string = 'Actor'
  private batcher: Batcher | null = null
  /** @internal */
  batching = true
  private parts = NO_PARTS
  /** The nodes of its model, parents first. A shape has none: it is a single part. */
  private nodes: Object3D[] | null = null
  /** Whether its content has nothing in it but its own parts, and whether they are all in batches. */
  private closed = false
  private allBatched = false
  /** For a shape with no children, what a move needs: the part itself is far away in memory, and is left to catch up. */
  private batch: Batch | null = null
  private instance: Instance | null = null
  private size: number[] | undefined
  /** @internal Whether its part's world matrix is older than its own. */
  partBehind = false
  /** @internal */
  mirror: Mirror | null = null
  /** @internal What its mirror was last asked for, and how to give that up. */
  reflecting: { readonly key: string; readonly stop: () => void } | null = null
  /** @internal */
  animators: { create(actor: ActorObject): ActorAnimator } | null = null
  /** @internal */
  playback: ActorAnimator | null = null
  /** @internal Whether a node of its present model has been found by name, so that the game may read it at any time. */
  held = false
  /** Whether its model is out of view and unposed, so that a batch would draw its parts where they once were. */
  private unposed = false

  /** Its rigid body, when it has the `body` prop. */
  get body(): Body | undefined {
    return this.rig?.bodyAt(0)
  }

  /** Draws its reflection again, over the next few frames, when it has the `reflect` prop. */
  redrawReflection(): void {
    this.mirror?.redraw()
  }

  override getObjectByProperty(name: string, value: unknown): Object3D | undefined {
    const found = super.getObjectByProperty(name, value)
    if (!found || !this.nodes?.includes(found)) return found
    if (name === 'name') this.hold()
    else this.playback?.reveal()
    return found
  }

  override traverse(callback: (object: Object3D) => unknown): void {
    this.playback?.reveal()
    super.traverse(callback)
  }

  /** @internal */
  hold(): void {
    this.held = true
    this.playback?.watch()
    this.playback?.reveal()
  }

  /** @internal */
  ownPlayback(): ActorAnimator {
    return (this.playback ??= this.animators!.create(this))
  }

  /** @internal Brings its matrices up to date, but for those of a model that is posed when asked. */
  catchUp(): void {
    this.updateWorldMatrix(true, false)
    if (!this.playback?.update()) this.content?.root?.updateMatrixWorld(true)
  }

  /** @internal */
  setBatching(batching: boolean): void {
    if (batching !== this.batching) this.invalidateParts()
    this.batching = batching
  }

  /** @internal */
  override setStatic(isStatic: boolean): void {
    super.setStatic(isStatic)
    this.invalidateParts()
  }

  /** @internal */
  override mount(engine: Engine): void {
    this.batcher = engine.system(Batcher)
    engine.stats.actors++
    super.mount(engine)
  }

  /** @internal */
  override unmount(): void {
    if (this.stage) this.stage.engine.stats.actors--
    this.playback?.free()
    this.playback = null
    super.unmount()
    this.stopReflecting()
  }

  /** @internal */
  stopReflecting(): void {
    this.reflecting?.stop()
    this.reflecting = null
  }

  protected override show(content: Content | null): void {
    for (const part of this.parts) {
      this.batcher!.leave(part)
      part.owner = null
      part.watcher?.review(part)
    }
    const root = content?.root
    const nodes: Object3D[] = []
    root?.traverse((node) => nodes.push(node))
    const parts = nodes.filter((node) => node instanceof Part)
    for (const node of nodes) {
      if (node instanceof Part) node.owner = this
      else (node as Partial<SkinnedPart>).belongTo?.(this)
    }
    // A copy has no spare room, which for a shape's one part is most of the array.
    this.parts = parts.slice()
    this.nodes = !root || (root instanceof Part && nodes.length === 1) ? null : nodes
    this.closed = this.allBatched = this.unposed = this.held = false
    this.batch = null
    for (const node of this.nodes ?? []) node.addEventListener('childadded', () => this.wake())
    if (root) this.add(root)
    root?.updateMatrixWorld(true)
    this.mirror?.dress()
    this.playback?.rebind()
  }

  protected override updateChildren(moved: boolean): void {
    if (this.batch !== null && !moved) return
    const lazy = this.playback?.update()
    this.alone = lazy && this.children.length === 1 ? lazy : null
    if (lazy) return this.updateAround(lazy)
    this.unposed = false
    super.updateChildren(moved)
    // Anything inside a model that is not static may have been moved.
    if (this.nodes !== null && !this.still) this.touch()
  }

  protected override changed(): void {
    const { parts, nodes, children, shown } = this
    const root = this.content?.root
    if (!root) return
    let allBatched = true
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i]
      this.place(part, shown && (nodes ? isShownIn(this, part) : part.visible && part.parent === this))
      allBatched &&= part.batch !== null || part.replaced
    }
    this.closed = nodes ? holdsOnlyParts(nodes) : root.children.length === 0
    this.allBatched = allBatched
    this.batch = this.closed && !nodes && children.length === 1 ? parts[0].batch : null
    this.instance = this.batch && parts[0].instance
    this.size = this.batch && !root.scale.equals(ONE) ? root.scale.toArray(this.size) : undefined
  }

  protected override holdsStill(child: Object3D): boolean {
    return this.closed && child === this.content?.root && !this.playback?.playing
  }

  protected override drawsElsewhere(child: Object3D): boolean {
    return this.allBatched && this.closed && child === this.content?.root
  }

  protected override carried(): boolean {
    const { batch, size, matrixWorld } = this
    if (!batch || matrixObstacle(matrixWorld)) return false
    batch.place(this.instance!, matrixWorld.elements, size)
    return (this.partBehind = true)
  }

  /** @internal Whether nothing in it moves unless it says so. */
  get still(): boolean {
    return this.static && !this.playback?.playing
  }

  /** Updates all but its model. A skin poses that when it is drawn; parts in view are posed now, for their batches. */
  private updateAround(lazy: LazyPose): void {
    const { children, parts } = this
    const { root } = this.content!
    for (let i = 0; i < children.length; i++) if (children[i] !== root) children[i].updateMatrixWorld(true)
    const unposed = parts.length > 0 && !(this.ownVisible && lazy.inView())
    if (parts.length > 0 && !(unposed && this.unposed)) this.touch()
    this.unposed = unposed
    // Outside the scene's own update, someone has asked for these very matrices.
    if ((parts.length > 0 && !unposed) || this.stage!.pass === 0) lazy.pose()
  }

  private place(part: Part, shown: boolean): void {
    const batcher = this.batcher!
    part.watcher?.review(part)
    part.obstacle = !shown ? 'hidden' : part.replaced ? 'merged' : this.unposed ? 'unposed' : undefined
    if (part.obstacle) return batcher.leave(part)
    const unsure = part.stale || part.batch === null
    const obstacle = this.batching ? (unsure ? meshObstacle(part) : undefined) : 'refused'
    part.obstacle = obstacle ?? matrixObstacle(part.matrixWorld)
    part.stale = false
    if (part.obstacle) return batcher.park(part)
    if (unsure) batcher.join(part, this.still)
    const { instance, matrixWorld } = part
    if (!instance.cell?.holds(instance.slot, matrixWorld.elements)) part.batch!.place(instance, matrixWorld.elements)
  }

  /** @internal */
  invalidateParts(): void {
    for (const part of this.parts) part.invalidate()
  }
}

/** Whether a model has had nothing attached to it, and has nothing that three must draw, such as a skinned mesh. */
function holdsOnlyParts(nodes: Object3D[]): boolean {
  let count = 1
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i]
    if ((node as Partial<Mesh>).geometry && !(node instanceof Part)) return false
    count += node.children.length
  }
  return count === nodes.length
}
