import { Object3D } from 'three'

/**
 * Stands before or after what a component puts in the scene. A group round it would change its parent, on which seeds,
 * flares and sounds depend.
 */
export class Bracket extends Object3D {
  /** As on a node: these let a static parent go on resting. */
  readonly dormant = true
  readonly drawnElsewhere = true

  constructor(
    readonly nodeId: string,
    readonly closer?: Bracket,
  ) {
    super()
    this.visible = this.matrixAutoUpdate = false
  }
}

/** Finds the objects that a level's node has made, and the node that an object came from. */
export class SceneIndex {
  /** Rises when a node is mounted or removed. */
  revision = 0
  /** The node's own object, or the bracket that opens it. */
  private readonly objects = new Map<string, Object3D>()
  private readonly ids = new Map<Object3D, string>()

  /** Returns the function that forgets it. */
  add(id: string, object: Object3D): () => void {
    this.objects.set(id, object)
    this.ids.set(object, id)
    this.revision++
    return () => {
      if (this.objects.get(id) === object) this.objects.delete(id)
      this.ids.delete(object)
      this.revision++
    }
  }

  get mounted(): Iterable<string> {
    return this.objects.keys()
  }

  /** The object in whose space a node's transform is given. */
  spaceOf(id: string): Object3D | undefined {
    return this.objects.get(id)?.parent ?? undefined
  }

  objectsOf(id: string): Object3D[] {
    const first = this.objects.get(id)
    if (!(first instanceof Bracket)) return first ? [first] : []
    const siblings = first.parent?.children ?? []
    const start = siblings.indexOf(first)
    return siblings
      .slice(start + 1, siblings.indexOf(first.closer!, start))
      .filter((each) => !(each instanceof Bracket))
  }

  /** The innermost node that this object is part of. */
  idOf(object: Object3D): string | undefined {
    for (let at: Object3D | null = object; at; at = at.parent) {
      const id = this.ids.get(at) ?? bracketAround(at)?.nodeId
      if (id !== undefined) return id
    }
    return undefined
  }

  /** Whether an object is where a node begins. */
  isNode(object: Object3D): boolean {
    return this.ids.has(object)
  }
}

function bracketAround(object: Object3D): Bracket | undefined {
  const siblings = object.parent?.children ?? []
  let closed = 0
  for (let i = siblings.indexOf(object) - 1; i >= 0; i--) {
    const each = siblings[i]
    if (!(each instanceof Bracket)) continue
    if (!each.closer) closed++
    else if (closed-- === 0) return each
  }
  return undefined
}
