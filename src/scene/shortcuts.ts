import { Object3D, type Camera } from 'three'
import type { Anchor } from './anchor.js'
import { Herd } from './herd.js'
import type { SceneNode } from './node.js'
import { Roster } from './roster.js'

/** A parent with fewer nodes than this is cheaper to walk than to keep lists for. */
const CROWD = 32

const isBatched = (child: Object3D): child is SceneNode => (child as Partial<SceneNode>).drawnElsewhere === true

/** A crowded parent's children, less those that a walk has no need to visit. */
class Shortcut {
  private readonly herd = new Herd()
  private toUpdate: Object3D[] = []
  private toDraw: Object3D[] = []
  private all: Object3D[] | null = null
  private count = -1
  /** The anchor's version when the dormant nodes last followed it. */
  caughtUp = -1

  constructor(readonly anchor: Anchor) {
    anchor.parent.addEventListener('childadded', this.expire)
    anchor.parent.addEventListener('childremoved', this.expire)
  }

  take(walk: 'update' | 'draw'): void {
    const { anchor } = this
    const { children } = anchor.parent
    if (anchor.restChanged || children.length !== this.count) {
      const awake = children.filter((child) => !(child as Partial<SceneNode>).dormant)
      this.herd.gather(awake.filter(isBatched))
      this.toUpdate = [this.herd, ...awake.filter((child) => !isBatched(child))]
      this.toDraw = children.filter((child) => !isBatched(child))
      this.count = children.length
      anchor.restChanged = false
    }
    this.all = children
    anchor.parent.children = walk === 'update' ? this.toUpdate : this.toDraw
  }

  leave(): void {
    if (this.all) this.anchor.parent.children = this.all
    this.all = null
  }

  free(): void {
    this.leave()
    this.anchor.parent.removeEventListener('childadded', this.expire)
    this.anchor.parent.removeEventListener('childremoved', this.expire)
  }

  private readonly expire = (): void => void (this.count = -1)
}

/**
 * three walks every object twice a frame, to update it and to draw it, and each visit to a resting actor is a cache miss.
 * For the length of those two walks, in which no game code runs, a crowded parent's `children` is a shorter list.
 */
export class Shortcuts {
  /** Whether three is walking the scene to list what it will draw. */
  drawing = false
  /** The camera that three is walking the scene for, and how many such walks there have been. Null in our own walks. */
  camera: Camera | null = null
  draws = 0
  private readonly all = new Roster<Shortcut>()
  private readonly byAnchor = new Map<Anchor, Shortcut>()
  /** The scene's last child while it is drawn. three has no hook between its walk and its draw calls, but asks this if it is visible. */
  private readonly end = Object.defineProperty(new Object3D(), 'visible', { get: () => this.leave() })

  constructor(private readonly scene: Object3D) {}

  /** Call it when an anchor has gained or lost a node. */
  review(anchor: Anchor): void {
    const shortcut = this.byAnchor.get(anchor)
    if (!shortcut && anchor.nodes.size >= CROWD) {
      const made = new Shortcut(anchor)
      this.byAnchor.set(anchor, made)
      this.all.add(made)
    } else if (shortcut && anchor.nodes.size === 0) {
      shortcut.free()
      this.byAnchor.delete(anchor)
      this.all.delete(shortcut)
    }
  }

  take(walk: 'update' | 'draw', camera: Camera | null = null): void {
    const { items } = this.all
    this.leave()
    this.camera = camera
    if (camera) this.draws++
    for (let i = 0; i < items.length; i++) items[i].take(walk)
    this.drawing = walk === 'draw'
    if (this.drawing) this.scene.children.push(this.end)
  }

  leave(): false {
    const { items } = this.all
    if (this.drawing) this.scene.children.pop()
    this.drawing = false
    this.camera = null
    for (let i = 0; i < items.length; i++) items[i].leave()
    return false
  }

  /** Updates the nodes that the walk passed over, where their parent turns out to have moved. */
  catchUp(): void {
    const { items } = this.all
    for (let i = 0; i < items.length; i++) {
      const { anchor } = items[i]
      anchor.compare(0)
      if (anchor.version === items[i].caughtUp) continue
      items[i].caughtUp = anchor.version
      for (const node of anchor.nodes) if (node.dormant) node.updateMatrixWorld()
    }
  }
}
