import { Box3, type Mesh, type Object3D } from 'three'
import type { Engine } from '../../kernel/engine.js'
import { Signal } from '../../kernel/signal.js'
import { transformBox } from '../../math/transform-box.js'
import { Cell } from '../../render/cell.js'
import { CopyChanges } from '../../render/copy-changes.js'
import type { Part } from '../../render/part.js'
import { Roster } from '../../scene/roster.js'
import { Stage } from '../../scene/stage.js'
import { Caster } from './caster.js'

const box = new Box3()

/** Everything in the scene that casts shadows, and the places where that has changed. */
export class Casters {
  readonly all = new Roster<Caster>()
  /** Gets a box in world space, which it must not keep, for each place where a caster came, went or changed. */
  readonly disturbed = new Signal<Box3>()
  readonly removed = new Signal<Caster>()
  private readonly byMesh = new Map<Object3D, Caster>()
  private scans = 0
  private scannedFrame = -1

  constructor(private readonly engine: Engine) {
    engine.system(CopyChanges).listener = (cell, slot) => {
      this.disturbed.emit(transformBox(cell.boundsOf(slot, box), cell.matrixWorld, box))
    }
  }

  /** Looks for changes, at most once in a frame. Call it from `Stage.beforeDraw`. */
  scan(): void {
    const { engine } = this
    if (engine.loop.busy && this.scannedFrame === engine.stats.frames) return
    this.scannedFrame = engine.loop.busy ? engine.stats.frames : -1
    this.scans++
    const { shortcuts } = engine.system(Stage)
    shortcuts.take('draw')
    this.visit(engine.scene)
    shortcuts.leave()
    const { items } = this.all
    for (let i = items.length - 1; i >= 0; i--) {
      if (items[i].seen !== this.scans) this.remove(items[i])
    }
  }

  /** While no light has a shadow nothing scans, and what was made for casters that have left the scene must still be freed. */
  sweep(): void {
    const { scene, stats } = this.engine
    if (this.scannedFrame === stats.frames) return
    const { items } = this.all
    for (let i = items.length - 1; i >= 0; i--) {
      let at: Object3D | null = items[i].mesh
      while (at && at !== scene) at = at.parent
      if (!at) this.remove(items[i])
    }
  }

  private remove(caster: Caster): void {
    // The copies of an emptied cell have each been reported.
    if (!(caster.mesh instanceof Cell && caster.mesh.count === 0)) this.disturbed.emit(caster.bounds)
    this.byMesh.delete(caster.mesh)
    this.all.delete(caster)
    this.removed.emit(caster)
  }

  private visit(object: Object3D): void {
    if (!object.visible) return
    const { isMesh, batch, replaced, geometry } = object as Partial<Part>
    if (
      isMesh &&
      object.castShadow &&
      !batch &&
      !replaced &&
      geometry?.attributes.position &&
      object.layers.test(this.engine.camera.layers)
    ) {
      this.note(object as Mesh)
    }
    const { children } = object
    for (let i = 0; i < children.length; i++) this.visit(children[i])
  }

  private note(mesh: Mesh): void {
    let caster = this.byMesh.get(mesh)
    if (!caster) {
      this.byMesh.set(mesh, (caster = new Caster(mesh)))
      this.all.add(caster)
    }
    const changed = caster.changed(this.engine)
    if (changed && caster.seen > 0) this.disturbed.emit(caster.bounds)
    if (changed || mesh instanceof Cell) caster.measure()
    if (changed) this.disturbed.emit(caster.bounds)
    caster.seen = this.scans
  }
}
