import { Matrix4, Vector3 } from 'three'
import { isAtOrWithinScope } from '../../kernel/scopes.js'
import type { SceneNode } from '../../scene/node.js'
import { trueMatrix } from '../../scene/true-matrix.js'
import type { StreamedLevel } from './streamed-level.js'
import type { Vantages } from './vantages.js'

/** What is nearer than this to where it began has only settled. In metres. */
const SETTLED = 2

const matrix = new Matrix4()
const place = new Vector3()
const home = new Vector3()

/** Finds what has been carried out of a level, or has walked out, and would vanish before the player's eyes with it. */
export class Strays {
  /** One mostly stays a stray for many ticks, which spares them the search. */
  private readonly latest = new WeakMap<StreamedLevel, SceneNode>()

  constructor(
    private readonly world: SceneNode,
    private readonly vantages: Vantages,
  ) {}

  /** Whether one of its nodes has moved, and is with the player. No static node is looked at. */
  keep(level: StreamedLevel): boolean {
    if (level.state !== 'loaded') return false
    const known = this.latest.get(level)
    if (known?.stage && this.isStray(known, level)) return true
    this.latest.delete(level)
    for (const node of this.world.stage!.motions.objects) {
      if (!this.isStray(node, level)) continue
      this.latest.set(level, node)
      return true
    }
    return false
  }

  private isStray(node: SceneNode, level: StreamedLevel): boolean {
    if (!node.placement || node.position.distanceToSquared(node.placement.position) < SETTLED ** 2) return false
    if (!isAtOrWithinScope(node.scope, level.scope)) return false
    place.setFromMatrixPosition(trueMatrix(node, matrix, this.world))
    const { position, unloadBeyond = Infinity } = level.entry
    // What falls for ever, or was dropped long ago, may stay nearer to the player than to its level.
    return this.vantages.playerDistanceTo(place) < Math.min(unloadBeyond, place.distanceTo(home.fromArray(position)))
  }
}
