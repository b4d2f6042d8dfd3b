import type { Engine } from '../kernel/engine.js'
import { SceneNode } from '../scene/node.js'
import { Content } from './content.js'
import { readLook, type Look, type LookProps } from './look.js'

/** A node that draws a look. It keeps the old one until all that the new one needs has loaded. */
export abstract class DrawnNode extends SceneNode {
  /** @internal */
  content: Content | null = null
  private arriving: Content | null = null
  private wanted: Look | null = null

  /** Whether what its props ask for has loaded, or failed. */
  get loaded(): boolean {
    return this.content !== null && this.arriving === null
  }

  /** @internal */
  setLook(props: LookProps, engine: Engine): void {
    const look = readLook(props, (fault) => engine.log.once('error', `${this.label} has ${fault}`))
    if (look.key === this.wanted?.key) return
    this.wanted = look
    this.request()
  }

  /** @internal */
  override mount(engine: Engine): void {
    super.mount(engine)
    this.request()
  }

  /** @internal */
  override unmount(): void {
    this.arriving?.free()
    this.replace(null)
    super.unmount()
  }

  /** Starts drawing new content, or none. The old is freed afterwards. */
  protected abstract show(content: Content | null): void

  private request(): void {
    if (!this.stage || !this.wanted) return
    const abandoned = this.arriving
    this.arriving = new Content(this.stage.engine, this.wanted, (content) => this.replace(content))
    this.arriving.load()
    abandoned?.free()
  }

  private replace(content: Content | null): void {
    const old = this.content
    this.content = content
    this.arriving = null
    this.show(content)
    old?.free()
  }
}
