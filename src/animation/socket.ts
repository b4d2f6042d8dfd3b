import { Matrix4, Object3D } from 'three'
import { describe } from '../formats/describe.js'
import type { Engine } from '../kernel/engine.js'
import { trueMatrix } from '../scene/true-matrix.js'
import { actorAbove } from './actor-above.js'
import { playbackOf } from './playback-of.js'

const matrix = new Matrix4()

/** What an `<Attach>` is in the scene: a child of a bone, in whichever model its actor has at the time. */
export class Socket extends Object3D {
  /** @internal Tells it from the nodes of the model that it hangs among. */
  readonly isSocket = true
  private place: (() => void) | undefined

  /** Puts it in the scene, or back on its bone once Suspense has stopped hiding it. */
  enter(home: Object3D): void {
    home.add(this)
    this.place?.()
  }

  /** Hangs it from a bone of the actor above it, until the result is called. */
  hang(name: string, engine: Engine): () => void {
    const home = this.parent
    const actor = actorAbove(this)
    if (!home || !actor) {
      engine.log.once('error', `<Attach bone="${name}"> has no <Actor> above it. Put it inside one.`)
      return () => {}
    }
    if (typeof name !== 'string') {
      engine.log.once('error', `<Attach> has bone ${describe(name)}. Give a bone's name.`)
      this.visible = false
      return () => void (this.visible = true)
    }
    const playback = playbackOf(actor)
    const place = (): void => {
      // Suspense hides it by taking it out of the scene.
      if (!this.parent) return
      const bone = playback.findAtRest(name)
      let own = false
      bone?.traverseAncestors((above) => (own ||= above === this))
      const parent = bone && !own ? bone : home
      // A rig in centimetres would shrink what it holds a hundred times.
      this.scale.setScalar(parent === home ? 1 : 1 / (trueMatrix(parent, matrix, actor).getMaxScaleOnAxis() || 1))
      this.visible = parent !== home || actor.loaded
      if (parent !== this.parent) parent.add(this)
    }
    const unlisten = playback.rebound.add(place)
    this.place = place
    place()
    return () => {
      this.place = undefined
      unlisten()
      if (this.parent) home.add(this)
    }
  }
}
