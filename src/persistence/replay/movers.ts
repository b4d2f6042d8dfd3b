import type { Engine } from '../../kernel/engine.js'
import { Priority, type Task } from '../../kernel/task.js'
import { ActorsObject } from '../../render/actors.js'
import { listNodes } from '../../scene/census.js'
import { POSE, readPose } from '../../scene/motion.js'
import type { SceneNode } from '../../scene/node.js'
import { stir } from './hash.js'

/** The copies of a larger `<Actors>` are scenery, and too many to read in every tick. */
const MOST_COPIES = 10_000
/** The hash of a node that has been removed. */
const GONE = 1

/** The hash of each pose that a tick changed, by the identity of its node. */
export type Moves = ReadonlyMap<string, number>

interface Watched {
  readonly id: string
  readonly node: SceneNode
  /** Undefined for a node that is new. */
  hash: number | undefined
  /** Whether it was still as the last tick left it when the frame began. */
  still: boolean
}

const pose = new Float64Array(POSE)
const number = new Float64Array(1)
const words = new Int32Array(number.buffer)

function hashNumbers(seed: number, values: Float64Array): number {
  let hash = seed
  for (let i = 0; i < values.length; i++) {
    // The sign of a zero and the bits of a NaN do not come through JSON.
    number[0] = values[i] || 0
    hash = stir(stir(hash, words[0]), words[1])
  }
  return hash
}

function hashPose(node: SceneNode): number {
  readPose(node, pose, 0)
  const hash = hashNumbers(POSE, pose)
  return node instanceof ActorsObject && node.count <= MOST_COPIES ? hashNumbers(hash, node.copyPoses) : hash
}

/** Finds the nodes that came, went or moved in each tick. What frames move is not the simulation's, and is left out. */
export class Movers {
  private nodes: ReadonlyMap<string, SceneNode> | undefined
  private watched: Watched[] = []
  /** Those that are not static. The rest, which are most of a scene, are read only as they come and go. */
  private movable: Watched[] = []
  private readonly moves = new Map<string, number>()
  private readonly tasks: Task[]

  constructor(private readonly engine: Engine) {
    this.take()
    this.tasks = [
      engine.tasks.add({ name: 'replay checks', priority: Priority.first, update: () => this.beforeFrame() }),
      engine.tasks.add({ name: 'replay checks, drawn', priority: Priority.last, render: () => this.afterFrame() }),
    ]
  }

  /** What has changed since the last call. The result is good until the next. */
  take(): Moves {
    this.moves.clear()
    this.follow(listNodes(this.engine))
    for (const each of this.movable) {
      const hash = hashPose(each.node)
      if (hash !== each.hash) this.moves.set(each.id, (each.hash = hash))
    }
    return this.moves
  }

  stop(): void {
    for (const task of this.tasks) task.stop()
  }

  private follow(nodes: ReadonlyMap<string, SceneNode>): void {
    if (nodes === this.nodes) return
    const earlier = new Map(this.watched.map(({ id, hash }) => [id, hash]))
    for (const id of earlier.keys()) if (!nodes.has(id)) this.moves.set(id, GONE)
    this.watched = Array.from(nodes, ([id, node]) => ({ id, node, hash: earlier.get(id), still: false }))
    this.movable = this.watched.filter(({ node }) => !node.static)
    for (const each of this.watched)
      if (each.node.static && each.hash === undefined) this.moves.set(each.id, (each.hash = hashPose(each.node)))
    this.nodes = nodes
  }

  private beforeFrame(): void {
    for (const each of this.movable) each.still = hashPose(each.node) === each.hash
  }

  private afterFrame(): void {
    for (const each of this.movable) if (each.still) each.hash = hashPose(each.node)
  }
}
