import { Camera, type Object3D, type Scene } from 'three'
import type { Engine } from '../kernel/engine.js'
import { Signal } from '../kernel/signal.js'
import { Priority } from '../kernel/task.js'
import { Register } from '../memory/register.js'
import { Anchor, isShownIn } from './anchor.js'
import { CameraMotion } from './camera-motion.js'
import { Motions } from './motions.js'
import type { SceneNode } from './node.js'
import { emptySeats } from './nursery.js'
import { Queue, Roster } from './roster.js'
import { Shortcuts } from './shortcuts.js'

const notify = (node: SceneNode): void => node.settle()

/** Keeps track of the engine's nodes in the scene: which have changed, and when the scene is being drawn. */
export class Stage {
  readonly cameraMotion: CameraMotion
  /** The poses of all nodes that are not static. */
  readonly motions = new Motions<SceneNode>()
  /** The mounted nodes, oldest first. */
  readonly nodes = new Register<SceneNode>()
  /** Rises when a node comes, goes or is renamed. */
  revision = 0
  /** Nodes that have changed since the last draw. */
  readonly changed = new Queue<SceneNode>()
  /** The number of the `scene.updateMatrixWorld()` that is running, or 0. */
  pass = 0
  /** The WebGL context is back, and every render target is blank. */
  readonly restored = new Signal()
  /** Before `beforeDraw`, for drawing the scene from elsewhere first: what is fitted to a camera is then fitted last to this one. */
  readonly otherViews = new Signal()
  /** A camera has drawn the scene, and its target is still bound. */
  readonly afterDraw = new Signal<Camera>()
  private readonly listening = new AbortController()
  private passes = 0
  /** The anchors of plain objects, which do not say when they are hidden. */
  private readonly anchors = new Roster<Anchor>()
  readonly shortcuts: Shortcuts
  private readonly anchorOf = new Map<Object3D, Anchor>()
  private readonly draws = new Signal<Camera>()
  private readonly unhook: () => void

  constructor(readonly engine: Engine) {
    this.shortcuts = new Shortcuts(engine.scene)
    this.cameraMotion = new CameraMotion(engine)
    engine.loop.beforeTick.add(() => this.motions.beforeTick())
    engine.loop.afterTick.add(() => this.motions.afterTick())
    engine.loop.poll.add(emptySeats)
    // A draw that throws never reaches the end of its walk.
    engine.tasks.add({ name: 'stage', priority: Priority.first, render: () => void this.shortcuts.leave() })
    this.unhook = this.hook(engine.scene)
    engine.renderer?.domElement.addEventListener('webglcontextrestored', () => this.restored.emit(), {
      signal: this.listening.signal,
    })
  }

  /** Calls `listener` each time the scene is about to be drawn, by any camera, once matrices and nodes are up to date. */
  beforeDraw(listener: (camera: Camera) => void): () => void {
    return this.draws.add(listener)
  }

  /** Brings every matrix and node up to date. In a tick that gives true poses, and in a frame the drawn ones. */
  update(): void {
    this.engine.scene.updateMatrixWorld()
    this.settle()
  }

  /** Does all that comes before a draw, without the draw. A stand-in camera leaves what is fitted to the real one still to do. */
  rehearse(): void {
    this.update()
    this.engine.camera.updateMatrixWorld()
    this.draws.emit(new Camera().copy(this.engine.camera, false))
  }

  hold(node: SceneNode, parent: Object3D): Anchor {
    let anchor = this.anchorOf.get(parent)
    if (!anchor) {
      this.anchorOf.set(parent, (anchor = new Anchor(parent)))
      if ('inner' in parent) parent.inner = anchor
      else this.anchors.add(anchor)
      anchor.shown = isShownIn(this.engine.scene, parent)
    }
    anchor.nodes.add(node)
    this.shortcuts.review(anchor)
    return anchor
  }

  release(node: SceneNode, anchor: Anchor): void {
    anchor.nodes.delete(node)
    this.shortcuts.review(anchor)
    if (anchor.nodes.size > 0) return
    if ('inner' in anchor.parent) anchor.parent.inner = null
    this.anchorOf.delete(anchor.parent)
    this.anchors.delete(anchor)
  }

  dispose(): void {
    this.unhook()
    this.listening.abort()
    emptySeats()
  }

  private settle(): void {
    const { items } = this.anchors
    for (let i = 0; i < items.length; i++) items[i].reveal(isShownIn(this.engine.scene, items[i].parent))
    this.changed.drain(notify)
  }

  private hook(scene: Scene): () => void {
    /* oxlint-disable typescript/unbound-method -- each is called on the scene, or put back on it */
    const { updateMatrixWorld, onBeforeRender, onAfterRender } = scene
    /* oxlint-enable typescript/unbound-method */
    scene.updateMatrixWorld = (force) => {
      this.pass = ++this.passes
      this.motions.blend(this.engine.loop)
      this.shortcuts.take('update')
      try {
        updateMatrixWorld.call(scene, force)
      } finally {
        this.shortcuts.leave()
        this.pass = 0
      }
      this.shortcuts.catchUp()
    }
    scene.onBeforeRender = (renderer, self, camera, target, material, group) => {
      onBeforeRender.call(scene, renderer, self, camera, target, material, group)
      this.settle()
      this.otherViews.emit()
      this.draws.emit(camera)
      this.shortcuts.take('draw', camera)
    }
    scene.onAfterRender = (renderer, self, camera, target, material, group) => {
      this.shortcuts.leave()
      this.afterDraw.emit(camera)
      onAfterRender.call(scene, renderer, self, camera, target, material, group)
    }
    return () => Object.assign(scene, { updateMatrixWorld, onBeforeRender, onAfterRender })
  }
}
