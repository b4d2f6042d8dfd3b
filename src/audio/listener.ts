import { Vector3, type Camera } from 'three'
import type { Mix } from './channel.js'

/** A sound that is wholly in one ear is unpleasant in headphones. */
const WIDEST_PAN = 0.85
/** Nearer than this a sound moves to the middle, so that it does not flip sides as it passes. In metres. */
const HEAD = 0.5
/** The last part of its range, over which a sound fades to nothing. */
const EDGE = 0.25

interface Emitter {
  readonly distance: number
  readonly range: number
}

const away = /* @__PURE__ */ new Vector3()

/** The ears, which are the camera's. */
export class Listener {
  private readonly position = new Vector3()
  private readonly right = new Vector3(1, 0, 0)

  follow({ matrixWorld }: Camera): void {
    this.position.setFromMatrixPosition(matrixWorld)
    const { elements } = matrixWorld
    this.right.set(elements[0], elements[1], elements[2]).normalize()
  }

  /** Pans and weakens a mix for a sound at `position`. */
  place(position: Vector3, emitter: Emitter, mix: Mix): void {
    const metres = away.subVectors(position, this.position).length()
    const heard = metres < emitter.range
    const edge = Math.min(1, (1 - metres / emitter.range) / EDGE)
    mix.gain = heard ? mix.gain * Math.min(1, emitter.distance / metres) * edge : 0
    mix.pan = heard ? (WIDEST_PAN * away.dot(this.right)) / Math.max(metres, HEAD) : 0
  }
}
