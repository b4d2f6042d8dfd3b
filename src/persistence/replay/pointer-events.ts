import { Ray, Vector2, Vector3, type Object3D } from 'three'
import { POINTER_GATE } from '../../contracts/pointer-gate.js'
import { isRecord } from '../../formats/shape.js'
import type { Engine } from '../../kernel/engine.js'
import { JournalWriter } from '../../kernel/journal-writer.js'
import { listNodes } from '../../scene/census.js'

const MESSAGE = 'footlight:pointer'
/** The members of an event that are recorded as they are. */
const PLAIN = `type distance instanceId faceIndex delta button buttons pointerId pointerType pressure clientX clientY
  offsetX offsetY movementX movementY deltaX deltaY deltaMode shiftKey ctrlKey altKey metaKey`.split(/\s+/)
const VECTORS = ['point', 'normal', 'unprojectedPoint', 'uv', 'pointer']

interface RecordedEvent {
  actor: string
  handler: string
  plain: Record<string, unknown>
  vectors: Record<string, readonly number[]>
  ray?: number[]
  /** The node that holds what was hit, and the way down from it through `children`. */
  hit?: [string, ...number[]]
}

type Fields = Record<string, unknown> & { ray?: Ray; object?: Object3D }
type Interactive = Object3D & { __r3f?: { handlers: Record<string, ((event: object) => void) | undefined> } }

const nothing = (): void => {}
const NO_CAPTURE = { hasPointerCapture: () => false, setPointerCapture: nothing, releasePointerCapture: nothing }

/**
 * Puts r3f's pointer events on nodes in the journal. A handler still runs at once, between two ticks, since
 * `stopPropagation` would be too late after that. A playback calls it at the same place, with no ray cast.
 */
export class PointerEvents {
  private replayed: object | undefined

  constructor(private readonly engine: Engine) {
    const { systems, bus, journal } = engine
    const writer = engine.system(JournalWriter)
    bus.on(MESSAGE, (payload) => isRecord(payload) && this.play(payload as unknown as RecordedEvent))
    systems.provide(POINTER_GATE, (node, handler, event, handle) => {
      if (event === this.replayed) handle()
      else if (!journal.playing) writer.witness(MESSAGE, () => this.describe(node, handler, event as Fields), handle)
    })
  }

  private describe(node: Object3D, handler: string, event: Fields): RecordedEvent {
    const ids = new Map<Object3D, string>(Array.from(listNodes(this.engine), ([id, each]) => [each, id]))
    const path: number[] = []
    let holder = event.object
    for (; holder?.parent && !ids.has(holder); holder = holder.parent)
      path.unshift(holder.parent.children.indexOf(holder))
    const vectors = VECTORS.filter((key) => event[key]).map((key) => [key, [...(event[key] as Vector3)]] as const)
    return {
      actor: ids.get(node) ?? '',
      handler,
      plain: Object.fromEntries(PLAIN.map((key) => [key, event[key]])),
      vectors: Object.fromEntries(vectors),
      ray: event.ray && [...event.ray.origin, ...event.ray.direction],
      hit: holder && [ids.get(holder) ?? '', ...path],
    }
  }

  private play({ actor, handler, plain, vectors, ray, hit }: RecordedEvent): void {
    const nodes = listNodes(this.engine)
    const node: Interactive | undefined = nodes.get(actor)
    const [holder = actor, ...path] = hit ?? []
    const object = path.reduce<Object3D | undefined>((parent, index) => parent?.children[index], nodes.get(holder))
    const native = { ...plain, stopPropagation: nothing, preventDefault: nothing }
    const place = Object.entries(vectors).map(
      ([key, parts]) => [key, (parts.length === 2 ? new Vector2() : new Vector3()).fromArray(parts)] as const,
    )
    const intersection = { ...plain, ...Object.fromEntries(place), object: object ?? node, eventObject: node }
    this.replayed = {
      ...native,
      ...intersection,
      intersections: [intersection],
      ray: ray && new Ray(new Vector3().fromArray(ray), new Vector3().fromArray(ray, 3)),
      camera: this.engine.camera,
      nativeEvent: native,
      target: NO_CAPTURE,
      currentTarget: NO_CAPTURE,
    }
    node?.__r3f?.handlers[handler]?.(this.replayed)
  }
}
