import { Group, type Object3D } from 'three'
import { BodyHandle } from './body-handle.js'
import type { SavedSolid } from './saved-shapes.js'

/** Stands in, after a load, for a body that had been removed but had yet to leave a trigger. */
export class GoneBody extends BodyHandle {
  readonly raw = null

  constructor(actor: Object3D | undefined, { name = '', tags, copy }: SavedSolid) {
    super(actor ?? Object.assign(new Group(), { name, tags }), copy)
    this.end()
  }
}
