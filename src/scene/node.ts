import { Object3D, type BaseEvent, type Object3DEventMap } from 'three'
import type { Engine } from '../kernel/engine.js'
import { scoped } from '../kernel/names.js'
import { linkPortably } from '../math/linked-euler.js'
import { readPoint, type Point } from '../math/point.js'
import { isShownIn, type Anchor } from './anchor.js'
import type { Placement } from './placement.js'
import { Stage } from './stage.js'

const NO_TAGS: readonly string[] = Object.freeze([])

/** Hears of the changes to a node that it announces: those made by its props and its methods. */
export interface NodeWatcher {
  /** `index` is that of one copy in an `<Actors>`. */
  moved(index?: number, jumped?: boolean): void
  /** What it draws, or what is in it, has changed. */
  reshaped(): void
}

/** An object that the engine knows: found by name and tag, drawn between ticks, and told when it has changed. */
export class SceneNode extends Object3D {
  /** The component that made it. Its `type` stays three's, which is what drei's Clone and the exporters go by. */
  readonly component: string = 'Node'
  /** The path of the level that it is in, such as `far-hall`. It is empty outside all levels. */
  scope = ''
  /** @internal How often it has been moved without passing through the space between. */
  snaps = 0
  /** @internal Null while it is not mounted, when it behaves as any Object3D. */
  stage: Stage | null = null
  /** @internal */
  watcher: NodeWatcher | null = null
  /** @internal The transform that its props give. */
  placement: Placement | undefined
  /** @internal Whether its transform follows from other state, and so is left out of saves. */
  posedByOthers = false
  private anchor: Anchor | null = null
  private anchorVersion = -1
  /** Its row in the stage's motions, or -1 while it is static. */
  private row = -1
  /** The world matrix has changed since the children last followed it. */
  private childrenBehind = false
  private queued = false
  private listedName = ''
  private listedTags = NO_TAGS
  /** @internal Object3D's constructor assigns `visible`, before any field of this class exists. */
  declare ownVisible: boolean
  /** @internal Whether the draw may pass it over, because something else draws all that is in it. */
  drawnElsewhere = false
  /** @internal Whether the update of matrices may pass it over while its parent stays still. */
  dormant = false
  /** @internal All that is in it, when that is a model which a draw may pass over without a look inside. */
  alone: { missesDraw(): boolean } | null = null
  /** @internal The anchor of the nodes under it. */
  inner: Anchor | null = null

  static {
    Object.defineProperty(this.prototype, 'visible', {
      get(this: SceneNode): boolean {
        if (this.alone?.missesDraw()) return false
        return this.drawnElsewhere && this.stage!.shortcuts.drawing ? false : this.ownVisible
      },
      set(this: SceneNode, visible: boolean) {
        if (visible === this.ownVisible) return
        this.ownVisible = visible
        this.touch()
      },
    })
  }

  constructor() {
    super()
    linkPortably(this)
  }

  get tags(): readonly string[] {
    return this.listedTags
  }

  /** Whether it is in the game's scene, visible, and under nothing hidden. */
  get shown(): boolean {
    return this.ownVisible && this.stage !== null && isShownIn(this.stage.engine.scene, this.parent)
  }

  /** @internal How an error names it. */
  get label(): string {
    return this.name ? `<${this.component} name="${this.name}">` : `<${this.component}>`
  }

  /** Moves it without drawing it on the way. This works on a static node too. */
  teleport(position: Point): void {
    readPoint(position, this.position)
    this.snap()
    this.watcher?.moved(undefined, true)
  }

  /** @internal Draws it where it is now, without blending from where it was. */
  snap(): void {
    this.snaps++
    if (this.row >= 0) this.stage!.motions.snap(this.row)
    this.updateMatrix()
  }

  /** @internal Joins an engine. Subclasses add what they need, and undo it in `unmount`. */
  mount(engine: Engine): void {
    this.stage = engine.system(Stage)
    this.stage.nodes.add(this)
    this.setStatic(this.static)
    this.identify(this.name, this.listedTags)
    this.reanchor()
  }

  /** @internal */
  unmount(): void {
    const { stage, anchor } = this
    if (!stage) return
    this.unlist(stage.engine)
    stage.nodes.delete(this)
    this.leaveMotions()
    if (anchor) stage.release(this, anchor)
    this.rest(false, false)
    this.stage = this.anchor = null
  }

  /** @internal */
  identify(name: string, tags: readonly string[] = NO_TAGS): void {
    const engine = this.stage?.engine
    if (engine) this.unlist(engine)
    this.name = this.listedName = name
    this.listedTags = tags
    engine?.names.add(name, this)
    if (this.scope) engine?.names.add(scoped(this.scope, name), this)
    for (const tag of tags) engine?.tags.add(tag, this)
  }

  /** @internal */
  setStatic(isStatic: boolean): void {
    this.static = isStatic
    if (!this.stage) return
    this.leaveMotions()
    if (!isStatic) this.row = this.stage.motions.add(this)
    this.wake()
    this.updateMatrix()
  }

  /** @internal Its transform props have changed. */
  placed(): void {
    this.updateMatrix()
  }

  /** @internal Asks for `changed()` before the next draw. */
  touch(): void {
    if (this.queued || !this.stage) return
    this.queued = true
    this.stage.changed.push(this)
  }

  /** @internal */
  settle(): void {
    this.queued = false
    if (!this.stage) return
    this.inner?.reveal(this.shown)
    this.changed()
    const { children } = this
    let dormant = this.static && this.anchorVersion >= 0
    let drawnElsewhere = true
    for (let i = 0; i < children.length && (dormant || drawnElsewhere); i++) {
      const child = children[i] as Object3D & Partial<SceneNode>
      dormant &&= child.dormant ?? this.holdsStill(child)
      drawnElsewhere &&= child.drawnElsewhere ?? this.drawsElsewhere(child)
    }
    this.rest(dormant && !this.childrenBehind, drawnElsewhere)
  }

  /** Whether a child that is not a node cannot move unless this does. */
  protected holdsStill(_child: Object3D): boolean {
    return false
  }

  /** Whether all of a child that is not a node is drawn by something else. */
  protected drawsElsewhere(_child: Object3D): boolean {
    return false
  }

  /** @internal Makes the next update of matrices visit it, and asks for `changed()`. */
  wake(): void {
    this.rest(false, this.drawnElsewhere)
    this.touch()
  }

  /** Runs before a draw when its world matrix or visibility has changed, or after `touch()`. */
  protected changed(): void {}

  /** A chance to deal with a move on the spot, children and all, while its data is in the cache. Returns whether it did. */
  protected carried(): boolean {
    return false
  }

  override updateMatrix(): void {
    const { row } = this
    if (row < 0 || this.pivot) return this.composeDirectly()
    const { motions, engine } = this.stage!
    motions.blend(engine.loop, row, row + 1)
    if (motions.compose(row)) this.anchorVersion = -1
  }

  override updateMatrixWorld(force?: boolean): void {
    const { anchor } = this
    if (!anchor) return super.updateMatrixWorld(force)
    if (this.row >= 0) this.recompose()
    this.followParent(anchor)
    const moved = this.childrenBehind
    if (moved) this.childrenBehind = false
    if (moved || !this.dormant) this.updateChildren(moved)
  }

  override updateWorldMatrix(updateParents: boolean, updateChildren: boolean): void {
    const { anchor } = this
    if (!anchor) return super.updateWorldMatrix(updateParents, updateChildren)
    if (updateParents) anchor.parent.updateWorldMatrix(true, false)
    if (this.row >= 0) this.recompose()
    this.followParent(anchor)
    if (this.childrenBehind) this.wake()
    if (updateChildren) for (const child of this.children) child.updateWorldMatrix(false, true, true)
  }

  override dispatchEvent<Type extends keyof Object3DEventMap>(event: BaseEvent<Type> & Object3DEventMap[Type]): void {
    if (event.type === 'added' || event.type === 'removed') this.reanchor()
    else if (event.type === 'childadded' || event.type === 'childremoved') this.wake()
    super.dispatchEvent(event)
  }

  /** Plain children are forced, as under any three object, for the sake of those with matrices written by hand. */
  protected updateChildren(_moved: boolean): void {
    const { children } = this
    for (let i = 0; i < children.length; i++) children[i].updateMatrixWorld(true)
  }

  private leaveMotions(): void {
    if (this.row >= 0) this.stage!.motions.delete(this.row).row = this.row
    this.row = -1
  }

  private recompose(): void {
    const { motions, pass } = this.stage!
    // A pass over the scene begins by blending all. Nothing says when a matrix that is written by hand has changed.
    if (this.matrixAutoUpdate && (pass === 0 || this.pivot)) this.updateMatrix()
    else if (!this.matrixAutoUpdate || motions.compose(this.row)) this.anchorVersion = -1
  }

  private composeDirectly(): void {
    super.updateMatrix()
    this.anchorVersion = -1
    this.wake()
    if (this.static) this.watcher?.moved()
  }

  private followParent(anchor: Anchor): void {
    const { pass } = this.stage!
    if (anchor.pass !== pass) anchor.compare(pass)
    if (this.anchorVersion === anchor.version && !this.matrixWorldNeedsUpdate) return
    this.anchorVersion = anchor.version
    this.matrixWorldNeedsUpdate = false
    if (anchor.isWorld) this.matrixWorld.copy(this.matrix)
    else this.matrixWorld.multiplyMatrices(anchor.parent.matrixWorld, this.matrix)
    if (!this.queued && this.carried()) return
    this.childrenBehind = true
    this.touch()
  }

  private reanchor(): void {
    const { stage, parent } = this
    if (!stage) return
    if (this.anchor) stage.release(this, this.anchor)
    this.anchor = parent && stage.hold(this, parent)
    if (this.row >= 0) this.stage!.motions.snap(this.row)
    this.watcher?.moved(undefined, true)
    this.anchorVersion = -1
    this.wake()
  }

  /** A parent rests only while all its children do. */
  private rest(dormant: boolean, drawnElsewhere: boolean): void {
    if (dormant === this.dormant && drawnElsewhere === this.drawnElsewhere) return
    this.dormant = dormant
    this.drawnElsewhere = drawnElsewhere
    if (this.anchor) this.anchor.restChanged = true
    const { parent } = this
    if (!(parent instanceof SceneNode)) return
    parent.rest(parent.dormant && dormant, parent.drawnElsewhere && drawnElsewhere)
    parent.touch()
  }

  private unlist(engine: Engine): void {
    this.stage!.revision++
    engine.names.remove(this.listedName, this)
    if (this.scope) engine.names.remove(scoped(this.scope, this.listedName), this)
    for (const tag of this.listedTags) engine.tags.remove(tag, this)
  }
}
