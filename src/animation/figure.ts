import { Box3, type Frustum, type Matrix4, type Mesh, type Object3D, type Ray } from 'three'
import type { LazyPose } from '../contracts/animation.js'
import type { Engine } from '../kernel/engine.js'
import { transformBox } from '../math/transform-box.js'
import type { ActorObject } from '../render/actor.js'
import { Flesh } from '../render/flesh.js'
import { Part } from '../render/part.js'
import { PartSkeleton } from '../render/part-skeleton.js'
import { SkinnedPart } from '../render/skinned-part.js'
import { SceneNode } from '../scene/node.js'
import { Stage } from '../scene/stage.js'
import type { Animations } from './animations.js'
import { Limb } from './limb.js'
import { Mixer } from './mixer.js'
import { NodeNames } from './names.js'
import { measureReach } from './reach.js'
import type { Timeline } from './timeline.js'

const box = new Box3()
const digest = new Float64Array(1)

/** Whether a node draws nothing, or asks for its pose before it is drawn. */
const canWait = (node: Object3D): boolean =>
  !('geometry' in node && node.geometry) ||
  ((node instanceof Part || node instanceof SkinnedPart) && node.frustumCulled)

const isBare = (node: Object3D): boolean => !('isMesh' in node) && node.children.every(isBare)

/** The box round all that one set of clips can reach, and the digest of what they did not move when last it was posed. */
class Extent {
  readonly bounds = new Box3()
  measured = false
  unmoved = NaN
}

/** The nodes that an actor's clips move, and when they are moved. */
export class Figure implements LazyPose {
  readonly space: Matrix4
  poses = 0
  /** Whether its model is posed only when something asks. If not, it is posed for each tick and each frame. */
  lazy = false
  /** Whether its clips name something outside its model, which a render may add or take away. */
  reachesOut = false
  /** Whether someone holds one of its nodes, and may read it at any time. */
  private watched: boolean
  private readonly nodes: readonly Object3D[]
  private readonly limbs: Limb[]
  private readonly limbsByNode: ReadonlyMap<Object3D, Limb>
  private names: NodeNames | null = null
  private mixer = new Mixer()
  /** Whether the mixer has the timeline's tracks. */
  private bound = false
  private readonly extents = new Map<string, Extent>()
  private extent = new Extent()
  private stale = true
  /** The moment that the nodes' own transforms are of. */
  private version = -1
  private alpha = NaN
  private frame = -1

  constructor(
    private readonly engine: Engine,
    private readonly system: Animations,
    private readonly actor: ActorObject,
    private readonly timeline: Timeline,
  ) {
    this.space = actor.matrixWorld
    this.watched = actor.held
    this.nodes = actor.content?.nodes ?? []
    this.limbs = this.nodes.map((node) => new Limb(node, node.parent!.matrixWorld))
    this.limbsByNode = new Map(this.limbs.map((limb) => [limb.node, limb]))
    const review = (): void => this.rebind()
    for (const node of this.nodes) {
      node.addEventListener('childadded', review)
      node.addEventListener('childremoved', review)
    }
    const [root] = this.nodes
    if (!root) return
    for (const node of this.nodes) if (isBare(node) && !isBare(node.parent!) && node !== root) this.skipInDraws(node)
    // `getWorldPosition` and its kind begin at the top, so whatever is asked about is posed on the way down.
    const update = root.updateWorldMatrix.bind(root)
    root.updateWorldMatrix = (parents, children, force) => {
      if (actor.content?.root === root) this.sample()
      this.stale = true
      update(parents, children, force)
    }
  }

  get reach(): Box3 {
    if (!this.extent.measured) this.measure()
    return this.extent.bounds
  }

  get stamp(): number {
    const { version, moving } = this.timeline
    return version * 2 + (moving ? this.engine.loop.alpha : 0) + (this.extent.unmoved || 0) * Math.PI
  }

  inView(): boolean {
    return this.system.sees(this)
  }

  missesDraw(): boolean {
    return this.lazy && this.system.misses(this)
  }

  poseIfSeen(frustum: Frustum): boolean {
    if (!frustum.intersectsBox(transformBox(this.reach, this.space, box))) return false
    this.pose()
    return true
  }

  poseIfCrossed(ray: Ray): boolean {
    if (!ray.intersectsBox(transformBox(this.reach, this.space, box))) return false
    this.pose()
    return true
  }

  find(name: string): Object3D | undefined {
    return this.index().find(name)
  }

  /** The names that `find` knows. */
  list(): string[] {
    return this.index().list()
  }

  watch(): void {
    if (!this.watched) this.rebind()
    this.watched = true
  }

  /** Returns to the rest pose, and forgets what moves what. */
  rebind(): void {
    this.unbind()
    this.mixer = new Mixer()
    this.extents.clear()
  }

  /** Returns to the rest pose, for other tracks. What it knows of each clip is kept, unless a render may have changed that. */
  changeTracks(): void {
    if (this.reachesOut || !this.mixer.complete) this.rebind()
    else this.unbind()
  }

  private unbind(): void {
    this.mixer.release()
    this.bound = false
    this.names = null
    this.setLazy(false)
    this.actor.wake()
  }

  /** The scene's matrices are being updated. Returns whether its own may be left for later. */
  expire(): boolean {
    this.stale = true
    this.keepUp()
    if (this.reachesOut) this.recomposeNodes()
    return this.lazy
  }

  /** Poses it, unless that can wait. */
  keepUp(): void {
    if (!this.bound) this.bind()
    if (!this.lazy) this.sample()
  }

  /** Writes the nodes' own transforms for the present tick or frame. */
  sample(): void {
    const { loop, stats } = this.engine
    const { version } = this.timeline
    if (!this.bound) this.bind()
    // Each frame starts from the clips' pose, whatever the game added to the last.
    if (version === this.version && loop.alpha === this.alpha && stats.frames === this.frame) return
    this.version = version
    this.alpha = loop.alpha
    this.frame = stats.frames
    this.stale = true
    this.mixer.apply(loop, !this.lazy)
  }

  pose(): void {
    this.sample()
    if (!this.stale) return
    const { limbs, extent } = this
    this.stale = false
    this.poses++
    digest[0] = 0
    for (let i = 0; i < limbs.length; i++) limbs[i].update(digest)
    if (digest[0] !== extent.unmoved && !Number.isNaN(extent.unmoved)) {
      extent.measured = false
      this.extents.clear()
    }
    extent.unmoved = digest[0]
  }

  reveal(): void {
    const { nodes, actor } = this
    this.sample()
    actor.updateWorldMatrix(true, false)
    if (!this.lazy) return nodes[0]?.updateMatrixWorld(true)
    this.stale = true
    this.pose()
    // This makes each `rotation` follow.
    for (let i = 0; i < nodes.length; i++) nodes[i].quaternion.copy(nodes[i].quaternion)
  }

  /** Spares three's walk of the scene a visit to every bone, while nothing hangs from any. */
  private skipInDraws(node: Object3D): void {
    const { shortcuts } = this.engine.system(Stage)
    let { visible } = node
    Object.defineProperty(node, 'visible', {
      get: () => visible && !(shortcuts.drawing && this.lazy),
      set(value: boolean) {
        visible = value
      },
    })
  }

  /** The update of matrices began by reading the poses of all moving nodes, and clips have moved these since. */
  private recomposeNodes(): void {
    const { slots } = this.mixer
    for (let i = 0; i < slots.length; i++) {
      const { node } = slots[i]
      if (node instanceof SceneNode && !node.static && node.matrixAutoUpdate) node.updateMatrix()
    }
  }

  private measure(): void {
    if (!this.bound) this.bind()
    if (!this.lazy || this.extent.measured) return
    const { sources } = this.actor.content!
    const flesh = this.engine.system(Flesh)
    measureReach(this.nodes, this.mixer, (index) => flesh.of(sources[index] as Mesh), this.extent.bounds)
    this.extent.measured = true
  }

  private index(): NodeNames {
    if (this.names) return this.names
    const { nodes, actor } = this
    const names = (this.names = new NodeNames())
    // glTF's loader calls a node that has no name by its uuid, which a copy does not share.
    nodes.forEach((node, i) => names.add(node.name || actor.content!.sources[i].uuid, node))
    if (nodes[0]) names.add('', nodes[0])
    const visit = (node: Object3D): void => {
      if (node.name) names.add(node.name, node)
      // Another actor's model has bones of its own, which may well have the same names.
      const model = (node as Partial<ActorObject>).content?.root
      for (const child of node.children) if (child !== model) visit(child)
    }
    for (const child of actor.children) visit(child)
    return names
  }

  private bind(): void {
    const { nodes, actor, timeline, mixer, limbsByNode: limbs } = this
    this.bound = true
    for (const track of timeline.tracks) {
      const channels = track.source ? this.system.channelsOf(track.source) : []
      if (mixer.add(track, channels, (name) => this.find(name)) > 0 || channels.length === 0 || !actor.loaded) continue
      this.engine.log.once(
        'error',
        `${actor.label} has nothing that the clip "${track.clip}" moves, such as "${channels[0].node}". Give its bones the clip's names.`,
      )
    }
    for (const limb of this.limbs) limb.slides = limb.turns = limb.stretches = false
    for (const { node, property } of mixer.slots) {
      const limb = limbs.get(node)
      if (!limb) continue
      limb.slides ||= property === 'position'
      limb.turns ||= property === 'quaternion'
      limb.stretches ||= property === 'scale'
    }
    const children = nodes.reduce((sum, node) => sum + node.children.length, 0)
    const closed = children === nodes.length - 1 && nodes.every((node, i) => i === 0 || limbs.has(node.parent!))
    const own = mixer.slots.length > 0 && mixer.slots.every(({ node }) => limbs.has(node))
    this.reachesOut = !own
    this.setLazy(own && closed && !this.watched && nodes.every(canWait))
    this.extent = this.findExtent()
    this.version = -1
    timeline.version++
  }

  private findExtent(): Extent {
    const { mixer, extents } = this
    if (mixer.restChanged) extents.clear()
    mixer.restChanged = false
    const { repertoire } = mixer
    if (!extents.has(repertoire)) extents.set(repertoire, new Extent())
    return extents.get(repertoire)!
  }

  private setLazy(lazy: boolean): void {
    if (lazy === this.lazy) return
    this.lazy = lazy
    const lazyPose = lazy ? this : null
    for (const node of this.nodes) {
      if (node instanceof Part || node instanceof SkinnedPart) node.lazyPose = lazyPose
      if (node instanceof SkinnedPart && node.skeleton instanceof PartSkeleton) node.skeleton.lazyPose = lazyPose
    }
  }
}
