import { Vector3 } from 'three'
import { nearIds } from '../formats/nav/graph-data.js'
import type { GraphGround } from './graph-ground.js'
import { isTwoWay, nearestEdge, nodeAt, Spot } from './graph-spot.js'
import type { Graph } from './graph/nav-graph.js'
import type { PathSearch } from './graph/path-search.js'
import type { Build, Goal, Walker, WalkStatus } from './ground.js'
import { Sally } from './sally.js'
import { fitsIn, GOAL, SPOT, WAY, type SavedGraphWalker } from './saved-graph-walker.js'

/** Rounding must not put an arrival off to the next tick. In metres. */
const NEAR_ENOUGH = 1e-9

const target = new Vector3()
const leg = new Vector3()

/** Follows a graph's edges. It keeps its place in the graph's space, so it rides along when the graph is moved. */
export class GraphWalker implements Walker {
  readonly position = new Vector3()
  readonly velocity = new Vector3()
  status: WalkStatus = 'idle'
  fault: string | undefined
  onPlaced: (() => void) | undefined
  isOpen: Walker['isOpen']
  /** The planner's queue. */
  wantsPlan = false
  queued = false
  behind: GraphWalker | null = null
  private readonly spot = new Spot()
  private readonly sally = new Sally(this)
  private start: Goal | null = null
  /** The goal as it was given: an id, or `place` for the node closest to it, or for the nearest point of an edge. */
  private goal: number | 'node' | 'edge' | null = null
  private readonly place = new Vector3()
  private goalNode = -1
  /** The way ends at `aim`, on the edge from the goal's node to this one. Otherwise -1. */
  private beyond = -1
  private readonly aim = new Vector3()
  private readonly path: number[] = []
  private length = 0
  private cursor = 0
  private complete = false
  /** The doors' version for which the path was made. */
  private version = -1
  /** Seconds of the latest step that it has not spent, and metres that it has gone in it. */
  private spare = 0
  private gone = 0

  constructor(
    private readonly ground: GraphGround,
    readonly build: Build,
  ) {}

  get occupiedNode(): number | undefined {
    return this.spot.passed < 0 ? undefined : this.ground.graph?.layout.ids[this.spot.passed]
  }

  goTo(goal: Goal): string | undefined {
    if (typeof goal !== 'number') this.ground.toLocal(this.place.copy(goal))
    this.goal = typeof goal === 'number' ? goal : 'node'
    this.setOut()
    return this.fault
  }

  approach(place: Readonly<Vector3>): void {
    this.ground.toLocal(this.place.copy(place))
    this.goal = 'edge'
    if (!this.sally.away || !this.leaveGraph()) return this.setOut()
    this.ground.planner.cancel(this)
    this.status = 'moving'
  }

  stop(): void {
    this.finish('idle')
    this.fault = undefined
  }

  teleport(position: Readonly<Vector3>): void {
    this.start = null
    this.sally.restore()
    this.ground.toLocal(this.spot.at.copy(this.position.copy(position)))
    this.velocity.set(0, 0, 0)
    this.spot.locate(this.ground.graph)
    this.restart()
  }

  startAt(goal: Goal): void {
    this.start = goal
    this.restart()
  }

  /** The graph has been replaced. */
  relocate(): void {
    if (this.ground.graph) this.spot.moveOnto(this.ground.graph)
    this.restart()
  }

  private restart(): void {
    const { spot, start, ground } = this
    const { graph } = ground
    if (graph && start !== null) {
      const node = typeof start === 'number' ? graph.indexOf(start) : graph.closestIndex(spot.at)
      this.start = null
      this.sally.restore()
      if (node >= 0) spot.standOn(graph, node)
      this.position.copy(spot.at).applyMatrix4(ground.matrix)
      this.onPlaced?.()
    }
    ground.planner.cancel(this)
    this.status = 'idle'
    if (this.goal !== null) this.setOut()
  }

  trace(visit: (corner: Readonly<Vector3>) => void): void {
    const { graph, matrix } = this.ground
    if (!graph || this.status !== 'moving') return
    if (this.sally.out) return visit(target.copy(this.place).applyMatrix4(matrix))
    if (this.sally.away) visit(target.copy(this.spot.at).applyMatrix4(matrix))
    for (let i = this.cursor - 1; i < this.length; i++) {
      const node = i < this.cursor ? this.spot.to : this.path[i]
      const corner = i === this.length - 1 && this.beyond >= 0 ? target.copy(this.aim) : nodeAt(graph, node, target)
      visit(corner.applyMatrix4(matrix))
    }
  }

  leave(): void {
    this.stop()
    this.ground.walkers.delete(this)
  }

  save(): SavedGraphWalker {
    const { ground } = this
    return {
      ...GOAL.read(this),
      ...WAY.read(this),
      graph: ground.print,
      spot: SPOT.read(this.spot),
      path: this.path.slice(0, this.length),
      sure: this.version === ground.graph?.version,
      wantsPlan: this.wantsPlan,
      search: ground.planner.saveSearch(this),
      ...(this.sally.away && { sally: this.sally.save() }),
    }
  }

  restore(saved: SavedGraphWalker): void {
    const { ground, spot } = this
    const { graph, planner } = ground
    GOAL.write(this, saved)
    planner.cancel(this)
    if (!graph || saved.graph !== ground.print || !fitsIn(graph.layout.ids.length, saved)) {
      return this.teleport(this.position)
    }
    WAY.write(this, saved)
    SPOT.write(spot, saved.spot)
    this.sally.restore(saved.sally)
    spot.graph = graph
    this.start = null
    this.length = saved.path.length
    saved.path.forEach((node, i) => (this.path[i] = node))
    this.version = saved.sure ? graph.version : -1
    if (saved.wantsPlan) planner.resume(this, saved.search)
  }

  /** Asks for a new way if the doors have changed. Until that comes it keeps to the old one, as far as it is open. */
  checkDoors(graph: Graph): void {
    if (this.version === graph.version || this.wantsPlan || this.goal === null || this.goalNode < 0) return
    this.ground.planner.ask(this)
  }

  /** Sets a search up for its goal. */
  pose(search: PathSearch): void {
    search.begin(this.goalNode)
    this.spot.addStarts(this.ground.graph!, search)
  }

  adopt(search: PathSearch): void {
    const { spot, path, goalNode } = this
    const graph = this.ground.graph!
    this.length = search.writePath(path)
    this.cursor = 1
    this.complete = search.complete
    this.version = search.version
    this.status = this.length > 0 ? 'moving' : 'blocked'
    this.beyond = this.goal === 'edge' && this.complete ? nearestEdge(graph, goalNode, this.place, this.aim) : -1
    if (this.length === 0) return
    if (this.beyond >= 0 && spot.isBetween(goalNode, this.beyond) && isTwoWay(graph, goalNode, this.beyond)) {
      this.length = 1
      if (nodeAt(graph, spot.to, target).sub(spot.at).dot(leg.subVectors(this.aim, spot.at)) < 0) spot.turnBack()
      return
    }
    if (path[0] !== spot.to) spot.turnBack()
    if (this.beyond >= 0 && (this.length < 2 || path[this.length - 2] !== this.beyond))
      path[this.length++] = this.beyond
  }

  step(): void {
    const coasts = this.status === 'planning' && this.gone > 0
    this.spare = this.ground.seconds
    this.gone = 0
    this.velocity.set(0, 0, 0)
    if (this.sally.away) {
      if (this.status === 'moving' && this.sally.step(this.spare, this.velocity)) this.finish('arrived')
      this.spare = 0
    } else if (this.status === 'moving' || coasts) this.walk()
    this.position.copy(this.spot.at).applyMatrix4(this.ground.matrix).add(this.sally.offset)
  }

  carryOn(): void {
    this.ground.planner.work()
    if (this.status !== 'moving' || this.sally.away) return
    this.walk()
    this.position.copy(this.spot.at).applyMatrix4(this.ground.matrix)
  }

  private walk(): void {
    const { spot, ground, velocity } = this
    const { graph, planner } = ground
    const { speed } = this.build
    if (!graph || spot.to < 0) return
    const isSure = !this.wantsPlan && this.version === graph.version
    for (;;) {
      if (!isSure && spot.from >= 0 && spot.from !== spot.to && !graph.canWalk(spot.from, spot.to)) break
      const isLast = this.cursor >= this.length
      const aims = isLast && this.beyond >= 0
      if (aims) target.copy(this.aim)
      else nodeAt(graph, spot.to, target)
      const distance = leg.subVectors(target, spot.at).applyMatrix3(ground.linear).length()
      const reach = speed * this.spare
      if (distance > NEAR_ENOUGH && reach > NEAR_ENOUGH) velocity.copy(leg)
      this.gone += Math.min(distance, reach)
      if (distance > reach + NEAR_ENOUGH) {
        spot.at.lerp(target, reach / distance)
        this.spare = 0
        break
      }
      if (speed > 0) this.spare = Math.max(this.spare - distance / speed, 0)
      spot.at.copy(target)
      if (!aims) spot.passed = spot.to
      // A search that is under way starts from the ends of this edge.
      if (planner.active === this) break
      if (!aims) spot.from = spot.to
      if (this.status !== 'moving') break
      if (isLast) {
        if (this.complete && this.goal === 'edge' && this.leaveGraph()) break
        if (this.complete) this.finish('arrived')
        else if (isSure) this.status = 'blocked'
        break
      }
      if (!isSure && !graph.canWalk(spot.to, this.path[this.cursor])) break
      spot.to = this.path[this.cursor++]
    }
    velocity.setLength(this.gone / ground.seconds)
  }

  private leaveGraph(): boolean {
    const { matrix } = this.ground
    return this.sally.begin(target.copy(this.spot.at).applyMatrix4(matrix), leg.copy(this.place).applyMatrix4(matrix))
  }

  private setOut(): void {
    const { goal, ground } = this
    const { graph, planner } = ground
    const before = this.status === 'planning' && this.wantsPlan ? this.goalNode : -1
    this.status = 'planning'
    this.sally.out = false
    this.fault = undefined
    this.beyond = this.goalNode = -1
    this.length = this.cursor = 0
    if (!graph) return
    this.goalNode = typeof goal === 'number' ? graph.indexOf(goal) : graph.closestIndex(this.place)
    if (this.goalNode >= 0) return void (this.goalNode !== before && planner.ask(this))
    const sent = typeof goal === 'number' ? `node ${goal}, which its graph lacks` : 'a place, but its graph is empty'
    this.fault = `was sent to ${sent}. ${nearIds(graph.layout.ids, typeof goal === 'number' ? goal : 0)}`
    this.finish('blocked')
  }

  private finish(status: WalkStatus): void {
    this.ground.planner.cancel(this)
    this.goal = null
    this.sally.out = false
    this.status = status
  }
}
