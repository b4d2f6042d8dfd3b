import { Object3D } from 'three'
import { SavedState, type Identities } from '../contracts/saved.js'
import type { Engine } from '../kernel/engine.js'
import { scoped } from '../kernel/names.js'
import { isWithinScope } from '../kernel/scopes.js'
import { Task } from '../kernel/task.js'
import { SceneNode } from './node.js'
import { Stage } from './stage.js'

interface Place {
  readonly scope: string
  readonly keys: string
}

/**
 * Gives what is in the scene identities that are the same in a new game. That is its name, if nothing else in its level
 * has it. Otherwise it is the React keys above it, its kind, and its number among those alike: `hall/[7]Actor#0`.
 */
export class Census implements Identities {
  /** The mounted nodes, in the order of the JSX. */
  readonly nodes = new Map<string, SceneNode>()
  /** The tasks of components. */
  readonly tasks = new Map<string, Task>()
  /** The plain objects, and what components hold that some system saves. */
  readonly others = new Map<string, object>()
  private readonly ids = new Map<object, string>()
  private readonly objects = new Map<string, Object3D>()
  private readonly counts = new Map<string, number>()

  /** With `level`, the levels beside it are left out, so that the cost does not grow with the world. */
  constructor(engine: Engine, level = '') {
    const beside = new Map<string, boolean>()
    const skips = (scope: string): boolean => {
      if (scope === level) return false
      if (!beside.has(scope)) beside.set(scope, !isWithinScope(scope, level) && !isWithinScope(level, scope))
      return beside.get(scope)!
    }
    const { nodes } = engine.system(Stage)
    const holdings = [...engine.system(SavedState).holdings]
    const places = new Map<Object3D, Place>()
    engine.host.outline?.((thing, scope, keys, inScene) => {
      // A node is met twice: as its component's state, and in the scene.
      if (!inScene && thing instanceof Object3D) return
      if (thing instanceof Task) this.tasks.set(this.number(scoped(scope, `${keys}task`)), thing)
      else if (thing instanceof Object3D) places.set(thing, { scope, keys })
      else if (!this.ids.has(thing)) {
        const holding = holdings.find(({ type }) => thing instanceof type)
        if (!holding) return
        const id = this.number(scoped(scope, keys + holding.key))
        this.ids.set(thing, id)
        this.others.set(id, thing)
      }
    }, skips)
    // Nodes of one level mostly follow each other, and most levels are skipped.
    let skipped: string | undefined
    for (const node of nodes) {
      if (node.scope === skipped) continue
      if (skips(node.scope)) skipped = node.scope
      else if (!places.has(node)) places.set(node, { scope: node.scope, keys: '' })
    }
    // A node's name is not spoilt by a plain object that shares it.
    const nameOf = (object: Object3D, scope: string): string =>
      scoped(scope, object instanceof SceneNode ? object.name : object.name && `${object.type}:${object.name}`)
    const named = new Map<string, number>()
    for (const [object, { scope }] of places) {
      const name = nameOf(object, scope)
      if (name) named.set(name, (named.get(name) ?? 0) + 1)
    }
    for (const [object, { scope, keys }] of places) {
      const name = nameOf(object, scope)
      const kind = object instanceof SceneNode ? object.component : `<${object.type}>`
      const id = name && named.get(name) === 1 ? name : this.number(scoped(scope, keys + (object.name || kind)))
      this.ids.set(object, id)
      this.objects.set(id, object)
      if (!(object instanceof SceneNode)) this.others.set(id, object)
      else if (nodes.get(object.id)) this.nodes.set(id, object)
    }
  }

  idOf(object: object | null | undefined): string | undefined {
    return object ? this.ids.get(object) : undefined
  }

  find(id: string | null | undefined): Object3D | undefined {
    return id ? this.objects.get(id) : undefined
  }

  held<T extends object>(type: abstract new (...parameters: never[]) => T): Map<string, T> {
    return new Map([...this.others].filter((entry): entry is [string, T] => entry[1] instanceof type))
  }

  private number(stem: string): string {
    const count = this.counts.get(stem) ?? 0
    this.counts.set(stem, count + 1)
    return `${stem}#${count}`
  }
}

class LatestCensus {
  census: Census | undefined
  revision = -1
}

/** Every mounted node by its identity. It is the same map until a node comes, goes or is renamed. */
export function listNodes(engine: Engine): ReadonlyMap<string, SceneNode> {
  const latest = engine.system(LatestCensus)
  const { revision } = engine.system(Stage)
  if (!latest.census || latest.revision !== revision) Object.assign(latest, { census: new Census(engine), revision })
  return latest.census!.nodes
}
