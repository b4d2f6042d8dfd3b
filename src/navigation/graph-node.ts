import { Assets } from '../assets/assets.js'
import { describe, toError } from '../formats/describe.js'
import type { Engine } from '../kernel/engine.js'
import { SceneNode } from '../scene/node.js'
import { rule, Settings, within } from '../scene/prop-rules.js'
import { GraphGround } from './graph-ground.js'
import { NAV_GRAPH } from './graph/graph-asset.js'
import { Graph, type NavGraph } from './graph/nav-graph.js'

/** A node's id, or the ids at the ends of an edge. */
type Door = number | readonly number[]

export interface NavGraphOptions {
  /** The URL of a `.lua` or `.nav` file. */
  src?: string | null
  /** A graph from `createNavGraph`, in place of `src`. */
  graph?: NavGraph
  /** The doors that are shut: ids of nodes, and `[a, b]` for the edges between two. Default none. */
  closed?: readonly Door[]
  /** How many nodes its agents may search in one tick, all together. Default 10,000. */
  budget?: number
}

const BUDGET = 10_000
const RULES = { budget: rule(BUDGET, 'a count of 1 or more', (value) => within(value, 1, Infinity)) }

const isDoor = (door: unknown): door is Door =>
  Number.isInteger(door) || (Array.isArray(door) && door.length === 2 && door.every(Number.isInteger))

const keyOf = (door: Door): string => (typeof door === 'number' ? `${door}` : door.toSorted((a, b) => a - b).join())

/** What a `<NavGraph>` is in the scene, and what its `ref` gives. A door that is set before the graph has loaded waits for it. */
export class NavGraphObject extends SceneNode {
  override readonly component: string = 'NavGraph'
  budget = BUDGET
  /** @internal */
  readonly ground = new GraphGround(this)
  private engine!: Engine
  private readonly settings = new Settings(RULES)
  /** The doors that the prop has shut. */
  private closed = new Map<string, Door>()
  private readonly waiting: ((graph: NavGraph) => void)[] = []

  /** Undefined until it has loaded. Its positions are in this object's space. */
  get graph(): NavGraph | undefined {
    return this.ground.graph ?? undefined
  }

  closeNode(id: number): void {
    this.use((graph) => graph.closeNode(id))
  }

  openNode(id: number): void {
    this.use((graph) => graph.openNode(id))
  }

  /** Closes the edge, and the one back if there is one, unless `oneWay` is set. */
  closeEdge(fromId: number, toId: number, options?: { oneWay?: boolean }): void {
    this.use((graph) => graph.closeEdge(fromId, toId, options))
  }

  /** Opens the edge, and the one back if there is one, unless `oneWay` is set. */
  openEdge(fromId: number, toId: number, options?: { oneWay?: boolean }): void {
    this.use((graph) => graph.openEdge(fromId, toId, options))
  }

  /** @internal Only a door that joins or leaves the prop is touched, so that a render does not undo what a tick has set. */
  configure(options: NavGraphOptions, engine: Engine): void {
    this.engine = engine
    this.settings.apply(this, options, engine.log)
    const doors = options.closed ?? []
    if (!Array.isArray(doors) || !doors.every(isDoor)) {
      return this.complain(`has closed ${describe(doors)}. Give an array of nodes' ids, and [a, b] for edges.`)
    }
    const before = this.closed
    this.closed = new Map(doors.map((door) => [keyOf(door), door]))
    for (const [key, door] of before) if (!this.closed.has(key)) this.setDoor(door, true)
    for (const [key, door] of this.closed) if (!before.has(key)) this.setDoor(door, false)
  }

  /** @internal Takes its graph from one or the other, until the result is called. */
  load(src: NavGraphOptions['src'], graph: NavGraph | undefined): () => void {
    const unload = (): void => this.setGraph(null)
    if (graph instanceof Graph) {
      if (src !== undefined && src !== null) this.complain('has both src and graph, and uses graph. Remove one.')
      this.setGraph(graph)
    } else if (graph) this.complain(`has graph ${describe(graph)}. Make one with createNavGraph from "footlight/core".`)
    else if (!src) this.complain('has no graph. Give src, the URL of a file, or graph.')
    else if (typeof src !== 'string') this.complain(`has src ${describe(src)}. Give a URL.`)
    else {
      const lease = this.engine.system(Assets).acquire(NAV_GRAPH, src, this.scope)
      const asset = lease.value
      const arrive = (): void => asset.value && this.setGraph(new Graph(asset.value))
      const forget = asset.onSettled(arrive)
      if (asset.settled) arrive()
      return () => {
        forget()
        lease.release()
        unload()
      }
    }
    return unload
  }

  private setGraph(graph: Graph | null): void {
    // A graph that was given outlives this.
    for (const door of this.closed.values()) this.setDoor(door, true)
    this.ground.setGraph(graph)
    for (const door of this.closed.values()) this.setDoor(door, false)
    if (graph) for (const work of this.waiting.splice(0)) this.use(work)
  }

  private setDoor(door: Door, open: boolean): void {
    if (!this.graph) return
    if (typeof door === 'number') this[open ? 'openNode' : 'closeNode'](door)
    else this[open ? 'openEdge' : 'closeEdge'](door[0], door[1])
  }

  private use(work: (graph: NavGraph) => void): void {
    if (!this.graph) return void this.waiting.push(work)
    try {
      work(this.graph)
    } catch (error) {
      this.complain(
        `cannot set a door. ${toError(error).message.replace(/^\w+: (.)/, (_, c: string) => c.toUpperCase())}`,
      )
    }
  }

  private complain(fault: string): void {
    this.engine.log.once('error', `${this.label} ${fault}`)
  }
}
