import { Object3D } from 'three'
import type { EditState } from '../../src/editing/session.js'
import { placePivot, TransformDrag } from './transform-drag.js'
import type { View } from './view.js'

/** What is used of three's TransformControls, whose types call it all private. */
export interface Handles {
  visible: boolean
  enabled: boolean
  dragging: boolean
  axis: string | null
  mode: string
  space: string
  updateMatrixWorld(): void
  dispose(): void
}

const MODES = { move: 'translate', rotate: 'rotate', scale: 'scale', nav: 'translate' }

/** Keeps the handles on the selection, and makes edits of what is done to them. */
export class Gizmo {
  /** The handles move this, and never an object of the level. */
  readonly pivot = new Object3D()
  handles: Handles | null = null
  /** While true, as when Alt gives the main button to the camera, the handles ignore the pointer. */
  yielding = false
  /** While true a drag does not snap. */
  free = false
  private drag: TransformDrag | undefined
  private placedFor: EditState | undefined
  private revision = -1
  private movable = false

  constructor(private readonly view: View) {}

  get dragging(): boolean {
    return this.drag !== undefined
  }

  sync(): void {
    const { handles, view, placedFor } = this
    const { state } = view.session
    const { revision } = view.live.index
    if (!handles || this.drag) return
    if (state.tree !== placedFor?.tree || state.selection !== placedFor.selection || revision !== this.revision)
      this.movable = placePivot(view, this.pivot)
    this.placedFor = state
    this.revision = revision
    handles.visible = this.movable && state.tool !== 'nav' && !state.playing && !view.bare
    handles.enabled = handles.visible && !this.yielding
    handles.mode = MODES[state.tool]
    handles.space = state.space
    if (handles.visible) handles.updateMatrixWorld()
  }

  readonly begin = (): void => {
    this.drag ??= new TransformDrag(this.view, this.pivot)
  }

  readonly update = (): void => this.drag?.update(this.free)

  readonly end = (): void => this.finish('end')

  /** Returns whether there was a drag to cancel. */
  cancel(): boolean {
    const { dragging, handles } = this
    if (dragging && handles) Object.assign(handles, { dragging: false, axis: null })
    this.finish('cancel')
    return dragging
  }

  private finish(how: 'end' | 'cancel'): void {
    const { drag } = this
    this.drag = this.placedFor = undefined
    drag?.[how]()
  }
}
