import { Group, type Camera, type Material } from 'three'
import type { Engine } from '../kernel/engine.js'
import { Register } from '../memory/register.js'
import { Roster } from '../scene/roster.js'
import { Stage } from '../scene/stage.js'
import { Batch } from './batch.js'
import { materialObstacle } from './batchable.js'
import type { Part } from './part.js'
import { CopyChanges } from './copy-changes.js'

/** How many cells a kind of thing may be cut into for its width alone. Moving things stray, so they get fewer. */
export const MOST_STATIC_CELLS = 8
const MOST_MOVING_CELLS = 4

interface Kind {
  readonly key: string
  readonly batch: Batch
  readonly parts: Register<Part>
}

const materialKey = (material: Material | Material[]): string =>
  Array.isArray(material) ? material.map(({ uuid }) => uuid).join() : material.uuid

/** Sorts the parts of all actors into batches by geometry, material and shadow flags. */
export class Batcher {
  private readonly root = new Group()
  private readonly byKey = new Map<string, Kind>()
  private readonly byBatch = new Map<Batch, Kind>()
  private readonly kinds = new Roster<Kind>()
  /** The parts that only their material keeps out of a batch. */
  private readonly waiting = new Roster<Part>()

  constructor(private readonly engine: Engine) {
    this.root.name = 'footlight batches'
    // Instances hold world matrices, so the root must not follow the scene's own transform.
    this.root.matrixAutoUpdate = this.root.matrixWorldAutoUpdate = false
    this.root.updateMatrixWorld = () => this.review()
    engine.scene.add(this.root)
    engine.system(Stage).beforeDraw((camera) => this.flush(camera))
  }

  /** Puts a part in the batch for what it is now. Static and moving parts are kept apart, so that only the latter upload. */
  join(part: Part, isStatic: boolean): void {
    const { geometry, material, castShadow, receiveShadow } = part
    const key = `${geometry.id} ${materialKey(material)} ${castShadow} ${receiveShadow} ${isStatic}`
    let kind = this.byKey.get(key)
    if (kind?.batch === part.batch) return
    this.leave(part)
    if (!kind) {
      const style = {
        geometry,
        material,
        castShadow,
        receiveShadow,
        heap: this.engine.heaps.open('scene'),
        changes: this.engine.system(CopyChanges),
      }
      const batch = new Batch(style, this.root, this.engine.stats, isStatic ? MOST_STATIC_CELLS : MOST_MOVING_CELLS)
      kind = { key, batch, parts: new Register() }
      this.byKey.set(key, kind)
      this.byBatch.set(batch, kind)
      this.kinds.add(kind)
    }
    kind.parts.add(part)
    part.batch = kind.batch
  }

  /** Takes a part out of its batch until its material allows one again. */
  park(part: Part): void {
    this.leave(part)
    if (materialObstacle(part.material)) this.waiting.add(part)
  }

  leave(part: Part): void {
    this.waiting.delete(part)
    const { batch } = part
    if (!batch) return
    batch.remove(part.instance)
    part.batch = null
    const kind = this.byBatch.get(batch)!
    kind.parts.delete(part)
    if (kind.parts.size > 0) return
    batch.free()
    this.byKey.delete(kind.key)
    this.byBatch.delete(batch)
    this.kinds.delete(kind)
  }

  /** How many parts share a batch. */
  sizeOf(batch: Batch): number {
    return this.byBatch.get(batch)?.parts.size ?? 0
  }

  dispose(): void {
    this.root.removeFromParent()
  }

  /** A material that has turned transparent cannot stay in a batch, and nothing announces that, or its turning back. */
  private review(): void {
    const waiting = this.waiting.items
    for (let i = 0; i < waiting.length; i++) if (!materialObstacle(waiting[i].material)) waiting[i].invalidate()
    const { items } = this.kinds
    for (let i = 0; i < items.length; i++) {
      if (materialObstacle(items[i].batch.style.material)) for (const part of items[i].parts) part.invalidate()
    }
  }

  private flush(camera: Camera): void {
    const { items } = this.kinds
    for (let i = 0; i < items.length; i++) items[i].batch.flush(camera)
  }
}
