import type { Object3D } from 'three'
import type { Rig } from '../contracts/bodies.js'
import type { Engine } from '../kernel/engine.js'
import { SceneNode } from '../scene/node.js'
import { Content } from './content.js'
import { Look, type LookProps } from './look.js'

/** A material or a geometry, with r3f's record of the element that made it. */
interface Attached {
  __r3f?: { previousAttach?: unknown }
}

/** A node that draws a look. It keeps the old one until all that the new one needs has loaded. */
export abstract class DrawnNode extends SceneNode {
  /** @internal */
  content: Content | null = null
  /** @internal */
  rig: Rig | null = null
  private arriving: Content | null = null
  private wanted: Look | null = null

  private props: LookProps | undefined
  private attached: Pick<LookProps, 'material' | 'geometry'> | undefined

  static {
    // r3f assigns these for a child such as <meshStandardMaterial>. They read as undefined, since this is not a mesh.
    for (const key of ['material', 'geometry']) {
      Object.defineProperty(this.prototype, key, {
        set(this: DrawnNode, value: Attached | null) {
          // When the child goes, r3f assigns what was here before, unless that is undefined.
          if (value?.__r3f) value.__r3f.previousAttach ??= null
          this.attached = { ...this.attached, [key]: value }
          this.reread()
        },
      })
    }
  }

  /** Whether what its props ask for has loaded, or failed. */
  get loaded(): boolean {
    return this.content !== null && this.arriving === null
  }

  /** @internal */
  setLook(props: LookProps, engine: Engine): void {
    this.props = props
    const {
      material = this.attached?.material,
      geometry = props.model || props.shape ? undefined : this.attached?.geometry,
    } = props
    const look = new Look(this.attached ? { ...props, material, geometry } : props, (fault) =>
      engine.log.once('error', `${this.label} has ${fault}`),
    )
    if (look.key === this.wanted?.key) return
    this.wanted = look
    this.request()
  }

  /** @internal */
  override mount(engine: Engine): void {
    super.mount(engine)
    // Its props were read before it mounted, and a child may have been attached since.
    const read = this.wanted
    if (this.attached) this.reread()
    if (this.wanted === read) this.request()
  }

  /** @internal */
  override unmount(): void {
    this.rig?.release()
    this.rig = null
    this.arriving?.free()
    this.replace(null)
    super.unmount()
  }

  /** Starts drawing new content, or none. The old is freed afterwards. */
  protected abstract show(content: Content | null): void

  private reread(): void {
    if (this.props && this.stage) this.setLook(this.props, this.stage.engine)
  }

  private request(): void {
    if (!this.stage || !this.wanted) return
    const abandoned = this.arriving
    this.arriving = new Content(this.stage.engine, this.wanted, (content) => this.replace(content), this.scope)
    this.arriving.load()
    abandoned?.free()
    if (this.arriving) reshaped(this)
  }

  private replace(content: Content | null): void {
    const old = this.content
    this.content = content
    this.arriving = null
    this.show(content)
    old?.free()
    reshaped(this)
    const engine = this.stage?.engine
    if (content && this.props?.onLoad) engine?.loop.defer(() => this.announce(engine))
  }

  private announce(engine: Engine): void {
    try {
      if (this.stage) this.props?.onLoad?.()
    } catch (error) {
      engine.log.error(`onLoad of ${this.label} threw`, error)
    }
  }
}

/** Tells an object's body, or the one that is sized from it. */
function reshaped({ watcher, parent }: Object3D & Partial<Pick<SceneNode, 'watcher'>>): void {
  if (watcher) watcher.reshaped()
  else if (parent) reshaped(parent)
}
